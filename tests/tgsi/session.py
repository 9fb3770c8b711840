"""What a run over many tests needs: workers that have virglrenderer, and scratch folders."""

import argparse
import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from mesa import Mesa
from outcome import Failure
from renderer import Renderer
from selection import Test
from workers import Workers

Result = TypeVar("Result")


def try_renderer(scratch: Path) -> None:
    try:
        with Renderer(scratch):
            pass
    except OSError as error:
        raise Failure(str(error)) from None


class Session:
    """Raises OSError if something that it needs is missing. `stack` ends what it has started."""

    def __init__(self, stack: contextlib.ExitStack, options: argparse.Namespace) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="conform-tgsi-"))
        stack.callback(self.remove_folder)
        self.workers = stack.enter_context(Workers(options.timeout))
        own = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if failure := self.workers.run(partial(try_renderer, own)):
            raise OSError(f"virglrenderer does not start: {failure}")
        self.mesa = Mesa(own) if options.mesa else None
        self.threads = ThreadPoolExecutor(max(options.jobs, 1))
        stack.callback(self.threads.shutdown, cancel_futures=True)

    def remove_folder(self) -> None:
        if not any(self.folder.iterdir()):
            self.folder.rmdir()

    def each(
        self, function: Callable[[Test, Path], Result], tests: Sequence[Test]
    ) -> Iterator[tuple[Test, Path, Result]]:
        """Calls the function for several tests at once, each with an empty folder."""

        def call(index: int, test: Test) -> tuple[Test, Path, Result]:
            scratch = self.folder / str(index)
            scratch.mkdir()
            return test, scratch, function(test, scratch)

        return self.threads.map(call, range(len(tests)), tests)
