"""Standard input as lines, read only on demand and without blocking the event loop."""

import asyncio
import codecs
import io
import json
import os
import sys
import threading
from collections import deque
from contextlib import suppress

_CHUNK = 4096


class Keyboard:
    def __init__(self, descriptor: int = 0) -> None:
        self.is_terminal = os.isatty(descriptor)
        self.hidden = False
        self._descriptor = descriptor
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._lines: deque[str] = deque()
        self._partial = ""
        self._ended = False
        self._reading: asyncio.Future[bytes] | None = None

    async def line(self) -> str | None:
        """The next line, or `None` at the end of input. Cancelling this loses nothing."""
        while not self._lines and not self._ended:
            self._reading = self._reading or self._read_in_thread()
            chunk = await asyncio.shield(self._reading)
            self._reading = None
            self._take(chunk)
        return self._lines.popleft() if self._lines else None

    def hide(self, hidden: bool) -> None:
        """Stop or resume showing what is typed at a terminal."""
        if self.is_terminal and hidden != self.hidden:
            self.hidden = hidden
            _set_echo(self._descriptor, not hidden)

    def _take(self, chunk: bytes) -> None:
        if self._decoder is None:
            # JSON's rules for telling UTF-8, -16 and -32 apart, with or without a BOM, suit any text.
            decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk))("replace")
            self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self._ended = not chunk
        final = self._ended or (chunk.endswith(b"\r") and len(chunk) < _CHUNK)
        *lines, rest = (self._partial + self._decoder.decode(chunk, final)).split("\n")
        self._partial = rest[:_CHUNK]
        self._lines.extend([*lines, rest] if self._ended and rest else lines)

    def _read_in_thread(self) -> asyncio.Future[bytes]:
        """A daemon thread, because a read from a terminal cannot be interrupted when the program wants to exit."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[bytes] = loop.create_future()

        def read() -> None:
            chunk = b""
            with suppress(OSError):
                chunk = os.read(self._descriptor, _CHUNK)
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(done.set_result, chunk)

        threading.Thread(target=read, daemon=True).start()
        return done


def _set_echo(descriptor: int, on: bool) -> None:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        echo, handle, mode = 0x4, ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
        ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        ctypes.windll.kernel32.SetConsoleMode(handle, mode.value | echo if on else mode.value & ~echo)
    else:
        import termios

        with suppress(termios.error):
            modes = termios.tcgetattr(descriptor)
            modes[3] = (modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO) | termios.ECHONL
            termios.tcsetattr(descriptor, termios.TCSANOW, modes)
