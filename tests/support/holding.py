"""Holds work up on purpose, so that who waits for whom shows without any timing."""

import asyncio
import socket
import time


class Gate:
    """Stands before a coroutine function, and notes the first argument of each call that arrives."""

    def __init__(self, owner, name):
        self.arrived = []
        self.open = asyncio.Event()
        self._work = getattr(owner, name)
        setattr(owner, name, self._call)

    async def _call(self, first, *rest, **named):
        self.arrived.append(first)
        await self.open.wait()
        return await self._work(first, *rest, **named)


def stall(peer):
    """The peer stops reading, and its system takes in little more."""
    transport = peer.socket.transport
    transport.pause_reading()
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)


def work_for(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


async def hold_back(host):
    """Uses up the tests' own address's turns, so that its lists wait until the gate that this gives is opened."""
    lists = Gate(host.node.store, "read_list")
    neighbours = [await host.guest() for _ in range(6)]
    for each in neighbours:
        await each.send("stats")
    await neighbours[-1].next("held_back")
    return lists
