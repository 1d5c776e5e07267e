"""The USB serial port, which is MicroPython's standard input and output, used without blocking."""

from firmware_bridge.protocol import LONGEST_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_READ = 256  # at a time, so that the buttons are not left unsampled
_PACKET = 64


class Usb:
    def __init__(self, stdin: "Any", stdout: "Any", select: "Any") -> None:
        self.unsent = b""
        self._stdin = stdin
        self._stdout = stdout
        self._byte = bytearray(1)
        self._readable = select.poll()
        self._readable.register(stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(stdout, select.POLLOUT)

    def read(self) -> bytes:
        """Byte by byte, because a longer read waits until all of it has come."""
        ready, read_into, byte = self._readable.poll, self._stdin.readinto, self._byte
        if not ready(0):
            return b""
        data = bytearray()
        while read_into(byte):
            data.append(byte[0])
            if len(data) == _MOST_READ or not ready(0):
                break
        return bytes(data)

    def send(self, line: bytes) -> None:
        """A line that finds no room is dropped, which the protocol survives."""
        if len(self.unsent) < LONGEST_LINE:
            self.unsent += line

    def flush(self, host_is_reading: bool) -> None:
        """The port promises room for one byte only, and a write that finds none stalls for 500 ms."""
        size = _PACKET if host_is_reading else 1
        sent = 0
        while sent < len(self.unsent) and self._writable.poll(0):
            written = self._stdout.write(self.unsent[sent : sent + size])
            if not written:
                break
            sent += written
        self.unsent = self.unsent[sent:]
