"""Stands in a page's websocket, to see what it asks and to change what it is told."""

import json

from tests.support.host import until

BUSY = {"type": "error", "code": "server_full", "message": "The server is too busy."}


class Tap:
    """`alter` changes each frame that the server sends. `asked` has the type of each request.

    The answers to the types in `holding` wait in `held`, and the types in `busy` are refused.
    """

    def __init__(self):
        self.sockets = []
        self.alter = lambda frame: frame
        self.asked = []
        self.holding, self.busy = set(), set()
        self.held = []

    async def attach(self, page):
        await page.route_web_socket("**/ws", self._relay)
        return self

    def replace(self, old, new):
        self.alter = lambda frame: frame.replace(old, new)

    def say(self, **message):
        self.sockets[-1].send(json.dumps(message))

    async def holds(self, count):
        await until(lambda: len(self.held) == count)

    def release(self):
        """The latest answer that is held."""
        self.sockets[-1].send(self.held.pop())

    def _relay(self, socket):
        self.sockets.append(socket)
        server = socket.connect_to_server()
        to_hold = set()

        def ask(frame):
            request = json.loads(frame)
            self.asked.append(request["type"])
            if request["type"] in self.holding:
                to_hold.add(request["id"])
            if request["type"] in self.busy:
                self.say(**BUSY, id=request["id"])
            else:
                server.send(frame)

        def tell(frame):
            if json.loads(frame).get("id") in to_hold:
                self.held.append(frame)
            else:
                socket.send(self.alter(frame))

        socket.on_message(ask)
        server.on_message(tell)


async def tapped(browse, token=None, **options):
    """A blank tab and its tap."""
    tab = await browse("about:blank", token, **options)
    return tab, await Tap().attach(tab.page)
