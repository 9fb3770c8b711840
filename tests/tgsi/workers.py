"""Runs jobs in processes that live on from one to the next, since the host is slow to start.

A job that crashes its process, or hangs it, fails alone: the next one gets a new process.
"""

import multiprocessing
import queue
import signal
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import TypeVar

from outcome import Failure, Skip

Result = TypeVar("Result")


def serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    while True:
        job = connection.recv()
        try:
            connection.send(job())
        except (Failure, Skip) as outcome:
            connection.send(outcome)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            connection.send(Failure(f"the runner stumbles in {place.name}(): {error!r}"))


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()

    def ask(self, job: Callable[[], Result], seconds: float) -> Result | Failure | Skip:
        """If no answer comes, the process is stopped, and the Failure says why."""
        try:
            self.connection.send(job)
            if self.connection.poll(seconds):
                answer: Result | Failure | Skip = self.connection.recv()
                return answer
            self.stop()
            return Failure(f"it did not end in {seconds:g} s")
        except (EOFError, OSError):
            self.stop()
            status = self.process.exitcode or 0
            cause = signal.strsignal(-status) if status < 0 else f"the status {status}"
            return Failure(f"virglrenderer's process ended: {cause}")


class Workers:
    """For a `with` statement. There come to be as many processes as threads that call run()."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        while not self.idle.empty():
            self.idle.get().stop()

    def run(self, job: Callable[[], Result]) -> Result | Failure | Skip:
        try:
            worker = self.idle.get_nowait()
        except queue.Empty:
            worker = Worker()
        answer = worker.ask(job, self.seconds)
        if worker.process.is_alive():
            self.idle.put(worker)
        return answer
