"""Standard input as lines, read only on demand and without blocking the event loop."""

import asyncio
import io
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

import webencodings

from logik_protocol.errors import Refusal
from logik_protocol.translation import _

if sys.platform == "win32":
    import ctypes
    import msvcrt
else:
    import select
    import termios

_LONGEST_LINE = 4096
_ENDLESS_LINE = 2**24


class Keyboard:
    def __init__(self, descriptor: int = 0) -> None:
        self.is_terminal = os.isatty(descriptor)
        self.hidden = False
        self._descriptor = descriptor
        self._lines = self._read_lines()
        self._coming: deque[asyncio.Future[str | None]] = deque()

    async def line(self) -> str | None:
        """The next line, or `None` at the end of input. Cancelling this loses nothing."""
        line = await self.peek()
        self._coming.popleft()
        return line

    async def peek(self, place: int = 0) -> str | None:
        """The next line, or the one after those that have been peeked at. It stays to be taken."""
        if place == len(self._coming):
            self._coming.append(self._read_in_thread())
        line = await asyncio.shield(self._coming[place])
        if line and len(line) == _ENDLESS_LINE:
            raise Refusal("bad_input", _("The input has a line that does not end."))
        return line and line[:_LONGEST_LINE]

    def hide(self, hidden: bool) -> None:
        """Stop or resume showing what is typed at a terminal."""
        if self.is_terminal and hidden != self.hidden:
            self.hidden = hidden
            _set_echo(self._descriptor, not hidden)

    def discard_typed_ahead(self) -> bool:
        """Forget what was typed at the terminal and not yet taken, because it cannot answer what is said next.

        Gives whether there was any.
        """
        if not self.is_terminal:
            return False
        was_read = any(line.done() for line in self._coming)
        self._coming = deque(line for line in self._coming if not line.done())
        return _flush_input(self._descriptor) or was_read

    def _read_lines(self) -> Iterator[str]:
        """A terminal types in its own encoding. A script is in UTF-8, or in what its byte order mark says.

        The library's own incremental decoder would hold back a first line of under three bytes.
        """
        with suppress(OSError), open(self._descriptor, "rb", closefd=False) as raw:
            encoding = sys.stdin.encoding
            if not self.is_terminal:
                encoding = webencodings.decode(raw.peek(3), "utf-8")[1].codec_info.name
            stream = io.TextIOWrapper(raw, encoding, errors="replace")
            while line := stream.readline(_ENDLESS_LINE):
                yield line.removeprefix("\ufeff").removesuffix("\n")

    def _read_in_thread(self) -> asyncio.Future[str | None]:
        """A daemon thread, because a read from a terminal cannot be interrupted when the program wants to exit."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[str | None] = loop.create_future()

        def read() -> None:
            line = next(self._lines, None)
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(done.set_result, line)

        threading.Thread(target=read, daemon=True).start()
        return done


def _flush_input(descriptor: int) -> bool:
    if sys.platform == "win32":
        was_typed = bool(msvcrt.kbhit())
        ctypes.windll.kernel32.FlushConsoleInputBuffer(ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)))
    else:
        was_typed = bool(select.select([descriptor], [], [], 0)[0])
        with suppress(termios.error):
            termios.tcflush(descriptor, termios.TCIFLUSH)
    return was_typed


def _set_echo(descriptor: int, on: bool) -> None:
    if sys.platform == "win32":
        echo = 0x4
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        mode = ctypes.c_ulong()
        ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        ctypes.windll.kernel32.SetConsoleMode(handle, mode.value | echo if on else mode.value & ~echo)
    else:
        with suppress(termios.error):
            modes = termios.tcgetattr(descriptor)
            modes[3] = (modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO) | termios.ECHONL
            termios.tcsetattr(descriptor, termios.TCSANOW, modes)
