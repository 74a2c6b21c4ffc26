"""The server's only source of time, so that tests can bring their own."""

import asyncio
import time


class Clock:
    monotonic = staticmethod(time.monotonic)
    time = staticmethod(time.time)
    sleep = staticmethod(asyncio.sleep)
