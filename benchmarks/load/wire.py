"""Just enough of WebSocket and HTTP to load a site that shares its cores with the client."""

import asyncio
import re
from collections.abc import Callable
from typing import NamedTuple, cast

HOST = "127.0.0.1"
TEXT, PING, PONG = 1, 9, 10


class Socket(asyncio.Protocol):
    def __init__(self, hear: Callable[[bytes], None]) -> None:
        self._hear = hear
        self._unread = b""
        self._accepted: asyncio.Future[None] = asyncio.Future()

    async def open(self, port: int, path: str, cookie: str) -> None:
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, HOST, port)
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nOrigin: http://{HOST}:{port}\r\n"
            f"Cookie: {cookie}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        await self._accepted

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        """Under 126 bytes. A mask of zeros leaves them as they are."""
        self.transport.write(bytes((0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0)) + payload)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._accepted.done() and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 101"):
                self._accepted.set_exception(ConnectionError(head))
                return
            self._accepted.set_result(None)
        while self._accepted.done() and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == TEXT:
                self._hear(payload)
            elif opcode == PING:
                self.send(payload, PONG)
        self._unread = data


class Answer(NamedTuple):
    status: int
    etag: str
    size: int


class Reader(asyncio.Protocol):
    """One kept-alive connection, which counts a body's bytes and drops them."""

    async def open(self, port: int) -> "Reader":
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        return self

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    async def get(self, path: str, etag: str = "") -> Answer:
        self._head, self._left = b"", -1
        self._done: asyncio.Future[None] = asyncio.Future()
        condition = f"If-None-Match: {etag}\r\n" if etag else ""
        self.transport.write(f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\n{condition}\r\n".encode())
        await self._done
        assert self._answer.status in (200, 304), self._answer
        return self._answer

    def data_received(self, data: bytes) -> None:
        if self._left >= 0:
            self._left -= len(data)
        else:
            self._head += data
            if (end := self._head.find(b"\r\n\r\n")) < 0:
                return
            head = self._head[:end].decode().lower()
            headers = dict(re.findall(r"\n([-a-z]+): ([^\r]*)", head))
            size = int(headers.get("content-length", 0))
            self._answer = Answer(int(head[9:12]), headers.get("etag", ""), size)
            self._left = size - (len(self._head) - end - 4)
        if self._left == 0 and not self._done.done():
            self._done.set_result(None)
