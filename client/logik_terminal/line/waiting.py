"""What line mode says on the way to a match, and of those who wait for one."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NoReturn, TypeVar

from logik_client.client import Client
from logik_client.connection import Connected, Disconnected
from logik_client.match import Match
from logik_protocol.messages.lists import Waiting
from logik_protocol.settings import Settings, resolve
from logik_protocol.translation import _, translate
from logik_protocol.words import Word, own_words
from logik_terminal.concurrency import first_finished
from logik_terminal.controllers import finders
from logik_terminal.controllers.queue import Queue, follow_others, is_in_the_way
from logik_terminal.text import Reporter, advice, wording

T = TypeVar("T")


async def wait(
    client: Client, finder: Callable[[Client, finders.Progress], Awaitable[T]], report_wait: Reporter = print
) -> T:
    return await first_finished(finder(client, finders.Progress(print, report_wait)), tell_of_the_connection(client))


async def wait_in_queue(client: Client, queue: Queue, settings: Settings, report: Reporter, is_typing: bool) -> Match:
    async def tell() -> NoReturn:
        await queue.is_entered.wait()
        report(_("Waiting for an opponent ({terms}).", terms=wording.terms(resolve(settings))))
        if is_typing:
            print(_("Type '{bot}' to play a bot while you wait, and '{leave}' to leave the queue.", **own_words()))
        else:
            print(_("To play a bot: {command}", command=advice.command_here(client, "play", "--bot")))
        print(_("To invite a friend: {command}", command=advice.command_here(client, "play", "--invite")))
        await tell_of_others(client)

    if queue.paired.empty():
        queue.want(settings)
    return await first_finished(queue.paired.get(), tell(), tell_of_the_connection(client))


async def tell_of_others(client: Client, game: Match | None = None) -> NoReturn:
    told: Sequence[Waiting] = ()

    def tell(others: Sequence[Waiting]) -> None:
        nonlocal told
        for each in others:
            if each not in told:
                print(advice.offer(client, each, Word.ACCEPT.shown))
                if is_in_the_way(game, each.settings):
                    print(_("To accept is to resign this game."))
        told = others

    await follow_others(client, tell)


async def tell_of_the_connection(client: Client) -> NoReturn:
    with client.news() as news:
        while True:
            if isinstance(heard := await anext(news), Connected | Disconnected):
                print(translate(advice.BACK) if isinstance(heard, Connected) else translate(advice.LOST))
