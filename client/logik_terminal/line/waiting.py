"""What line mode says on the way to a match."""

from typing import NoReturn

from logik_client.client import Client
from logik_client.connection import Connected, Disconnected
from logik_client.match import Match
from logik_console.pasteable import command
from logik_protocol.translation import _, translate
from logik_protocol.words import Word
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import finders
from logik_terminal.text import Reporter, advice


async def wait(client: Client, finder: finders.MatchFinder, report_wait: Reporter = print) -> Match:
    async def tell_of_the_queue() -> NoReturn:
        told = None
        async for others in finders.others_in_queue(client, queue_news):
            if told is None:
                here = "play", "--server", str(client.address)
                print(_("To play a bot: {command}", command=command(*here, "--bot", "medium")))
                print(_("To invite a friend: {command}", command=command(*here, "--invite")))
            for each in others:
                if each not in (told or ()):
                    print(advice.offer(client, each, Word.ACCEPT.shown))
            told = others
        raise AssertionError("a client's news ends only with an error")

    with client.news() as queue_news:
        return await first_finished(
            finder(client, finders.Progress(print, report_wait)),
            tell_of_the_queue(),
            tell_of_the_connection(client),
        )


async def tell_of_the_connection(client: Client) -> NoReturn:
    with client.news() as news:
        while True:
            if isinstance(heard := await anext(news), Connected | Disconnected):
                print(translate(advice.BACK) if isinstance(heard, Connected) else translate(advice.LOST))
