"""Standard input as lines, read only on demand and without blocking the event loop."""

import asyncio
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from logik_protocol.text import encoding_of

_LONGEST_LINE = 4096


class Keyboard:
    def __init__(self, descriptor: int = 0) -> None:
        self.is_terminal = os.isatty(descriptor)
        self.hidden = False
        self._descriptor = descriptor
        self._lines = self._read_lines()
        self._reading: asyncio.Future[str | None] | None = None

    async def line(self) -> str | None:
        """The next line, or `None` at the end of input. Cancelling this loses nothing."""
        line = await self.peek()
        self._reading = None
        return line

    async def peek(self) -> str | None:
        """The next line, which stays to be taken."""
        self._reading = self._reading or self._read_in_thread()
        return await asyncio.shield(self._reading)

    def hide(self, hidden: bool) -> None:
        """Stop or resume showing what is typed at a terminal."""
        if self.is_terminal and hidden != self.hidden:
            self.hidden = hidden
            _set_echo(self._descriptor, not hidden)

    def discard_typed_ahead(self) -> None:
        """Forget what was typed at the terminal and not yet taken, because it cannot answer what is said next."""
        if self._reading and self._reading.done():
            self._reading = None
        _flush_input(self._descriptor)

    def _read_lines(self) -> Iterator[str]:
        """A terminal types in its own encoding. A script is in one of Unicode's."""
        with suppress(OSError), open(self._descriptor, "rb", closefd=False) as raw:
            encoding = sys.stdin.encoding if self.is_terminal else encoding_of(raw.peek(4))
            stream = io.TextIOWrapper(raw, encoding, errors="replace")
            while line := stream.readline(_LONGEST_LINE):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = stream.readline(_LONGEST_LINE)
                yield line.removesuffix("\n")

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


def _flush_input(descriptor: int) -> None:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        ctypes.windll.kernel32.FlushConsoleInputBuffer(ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)))
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(descriptor, termios.TCIFLUSH)


def _set_echo(descriptor: int, on: bool) -> None:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        echo = 0x4
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        mode = ctypes.c_ulong()
        ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        ctypes.windll.kernel32.SetConsoleMode(handle, mode.value | echo if on else mode.value & ~echo)
    else:
        import termios

        with suppress(termios.error):
            modes = termios.tcgetattr(descriptor)
            modes[3] = (modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO) | termios.ECHONL
            termios.tcsetattr(descriptor, termios.TCSANOW, modes)
