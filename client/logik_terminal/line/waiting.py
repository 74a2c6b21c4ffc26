"""What line mode says on the way to a match."""

from typing import NoReturn

from logik_client.client import Client
from logik_client.connection import Connected, Disconnected
from logik_client.match import Match
from logik_console.pasteable import command
from logik_terminal import seeking
from logik_terminal.identity.signin import Say
from logik_terminal.racing import first
from logik_terminal.text import advice


async def wait(client: Client, seek: seeking.Seek, say: Say) -> Match:
    async def tell_of_the_queue() -> NoReturn:
        told = None
        async for others in seeking.others_in_queue(client, queue_news):
            if told is None:
                here = "play", "--server", str(client.address)
                say(f"To play a bot instead: {command(*here, '--bot', 'medium')}")
                say(f"To invite a friend: {command(*here, '--invite')}")
            for each in others:
                if each not in (told or ()):
                    say(advice.offer(client, each, or_type=True))
            told = others
        raise AssertionError("a client's news ends only with an error")

    async def tell_of_the_connection() -> NoReturn:
        while True:
            if isinstance(heard := await anext(connection_news), Connected | Disconnected):
                say(advice.BACK if isinstance(heard, Connected) else advice.LOST)

    with client.news() as queue_news, client.news() as connection_news:
        return await first(seek(client, say), tell_of_the_queue(), tell_of_the_connection())
