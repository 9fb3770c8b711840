"""A plain client of glir-lsp, for the tests and the benchmark."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

Json = Any


class Refusal(Exception):
    """The server has answered a request with an error."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def position(text: str, offset: int) -> Json:
    """Of the character at that index, in lines and UTF-16 code units."""
    lines = text[:offset].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, where: Json) -> int:
    """The inverse of position()."""
    at = 0
    for _ in range(where["line"]):
        while text[at] not in "\r\n":
            at += 1
        at += 2 if text[at : at + 2] == "\r\n" else 1
    return at + len(text[at:].encode("utf-16-le")[: 2 * where["character"]].decode("utf-16-le"))


class Client:
    """Runs a server. It keeps the last diagnostics of each file, and all other messages."""

    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.last_id = 0
        self.versions: dict[str, int] = {}
        self.diagnostics: dict[str, list[Json]] = {}
        self.messages: list[Json] = []

    def start(self, root: Path | None = None, capabilities: Json = None, **params: Json) -> Json:
        params.update(processId=os.getpid(), rootUri=root.as_uri() if root else None)
        result = self.request("initialize", {"capabilities": capabilities or {}, **params})
        self.notify("initialized", {})
        return result

    def stop(self) -> int:
        """Returns the exit status."""
        self.request("shutdown", None)
        self.notify("exit", None)
        return self.wait()

    def wait(self) -> int:
        self.input.close()
        self.output.close()
        return self.process.wait()

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, params: Json, **more: Json) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def receive(self) -> Json:
        header = self.output.readline()
        if not header.startswith(b"Content-Length: ") or self.output.readline() != b"\r\n":
            raise EOFError(f"the server wrote {header!r}, and its status is {self.process.poll()}")
        message = json.loads(self.output.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message:
            self.messages.append(message)
        return message

    def request(self, method: str, params: Json) -> Json:
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        while "method" in (message := self.receive()) or message["id"] != self.last_id:
            pass
        if "error" in message:
            raise Refusal(message["error"])
        return message["result"]

    def settle(self) -> None:
        """The server answers in order, so all that it had to say has then come."""
        self.request("workspace/symbol", {"query": "?"})

    def wait_for_diagnostics(self, uri: str) -> list[Json]:
        while True:
            params = self.receive().get("params", {})
            if params.get("uri") == uri and params.get("version") == self.versions[uri]:
                return self.diagnostics[uri]

    def open(self, uri: str, text: str) -> list[Json]:
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": "glsl", "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.wait_for_diagnostics(uri)

    def change(self, uri: str, *changes: Json) -> list[Json]:
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        return self.wait_for_diagnostics(uri)

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def ask(self, method: str, uri: str, where: Json = None, **more: Json) -> Json:
        params = {"textDocument": {"uri": uri}, "position": where, **more}
        return self.request(f"textDocument/{method}", params)
