"""Tournaments, their standings and their rounds as tables."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from logik_client.address import Address
from logik_client.client import Client
from logik_console.output import next_page_advice, table
from logik_console.pasteable import command
from logik_console.spreadsheet import Cell, print_csv
from logik_protocol.concepts import Status
from logik_protocol.messages.replies import TournamentList
from logik_protocol.messages.tournaments import Encounter, Placing, TournamentListing
from logik_protocol.rulebook import seat_name
from logik_protocol.text import printable
from logik_protocol.translation import _, pgettext, short_number
from logik_terminal.text import tournaments, wording

_WIDTH = 80
_ROUNDS_ACROSS = 9
_SIGNS: dict[float | None, str] = {1: "+", 0.5: "=", 0: "-"}
_PLAYER_COLUMNS = "rank", "name", "tag", "points", "tiebreak", "attendance", "late"
_ROUND_COLUMNS = "opponent", "opponent_tag", "points", "note", "link"


def listed(client: Client, found: TournamentList, page: int) -> Iterator[str]:
    rows = [
        [
            printable(each.tournament),
            printable(each.name),
            str(each.entrants),
            wording.joined(", ", tournaments.stage(each), tournaments.own_part(each, client.player)),
        ]
        for each in found.tournaments
    ]
    yield from table((_("Tournament"), _("Name"), _("Players"), _("Stage")), rows, "<<><", _WIDTH)
    yield ""
    yield _("Play in one, follow it, or see its results:")
    link = client.address.tournament_link("TOURNAMENT")
    yield from (f"  {command(*verb, link)}" for verb in (["join"], ["watch"], ["tournament", "results"]))
    if found.more:
        yield next_page_advice(page)


def standings(placings: Sequence[Placing]) -> Iterator[str]:
    rows = [
        [
            str(each.rank),
            wording.tagged(each.player),
            tournaments.points(each.points),
            short_number(each.tiebreak),
            tournaments.remark(each),
        ]
        for each in placings
    ]
    return table(("#", _("Player"), _("Points"), _("Tie-break"), ""), rows, "><>><", _WIDTH)


def cross_table(about: TournamentListing, placings: Sequence[Placing]) -> Iterator[str]:
    """It has a column for each round and not for each player, so that a large field fits. Many rounds take several."""
    rounds = about.round
    numbers = {each.player.id: number for number, each in enumerate(placings, 1)}
    for first in range(1, rounds + 1, _ROUNDS_ACROSS):
        shown = range(first, min(first + _ROUNDS_ACROSS, rounds + 1))
        rows = [
            [str(number), wording.tagged(each.player), *(_against(_game(each, round), numbers) for round in shown)]
            for number, each in enumerate(placings, 1)
        ]
        yield ""
        yield from table(("", _("Cross table"), *map(str, shown)), rows, "><" + ">" * len(shown), _WIDTH)
    if about.status == Status.OVER:
        yield _("+2 is a win against line 2, =2 a draw, -2 a loss and ?2 not counted.")
    else:
        yield _("+2 is a win against line 2, =2 a draw, -2 a loss and ?2 still being played.")


def results(address: Address, about: TournamentListing, placings: Sequence[Placing]) -> Iterator[str]:
    yield tournaments.title(about)
    yield f"{tournaments.entrants(about)}, {tournaments.stage(about)}"
    yield from filter(None, [tournaments.early_end(about)])
    yield from tournaments.podium(about, placings)
    if placings:
        yield ""
        yield from standings(placings)
    if about.round:
        yield from cross_table(about, placings)
    for round in range(1, about.round + 1):
        yield ""
        yield pgettext("tournament", "Round {round}", round=round)
        yield from _round(address, about, placings, round)


async def print_sheet(address: Address, about: TournamentListing, placings: Sequence[Placing]) -> None:
    """A row for each player, with a group of columns for each round."""
    numbers = range(1, about.round + 1)

    async def rows() -> AsyncIterator[list[Cell]]:
        for each in placings:
            player = each.player
            games = [cell for round in numbers for cell in _cells(address, _game(each, round))]
            yield [each.rank, player.name, player.tag, each.points, each.tiebreak, each.attendance, each.late, *games]

    by_round = [f"round_{round}_{column}" for round in numbers for column in _ROUND_COLUMNS]
    await print_csv([*_PLAYER_COLUMNS, *by_round], rows())


def _round(address: Address, about: TournamentListing, placings: Sequence[Placing], round: int) -> Iterator[str]:
    """A link is never cut short. If one does not fit beside its match, each goes under its own."""
    games = [(each.player, game) for each in placings if (game := _game(each, round))]
    of_black = {game.match: game for _player, game in games if game.seat == 1}
    rows = []
    links = [""]
    for player, game in games:
        if game.match is None:
            rows.append([wording.tagged(player), "", _("bye") if game.points else tournaments.undecided(about)])
            links.append("")
        elif game.seat == 0:
            score = wording.joined(" ", f"{_points(game)}-{_points(of_black.get(game.match))}", tournaments.mark(game))
            result = tournaments.undecided(about) if game.points is None else score
            rows.append([wording.tagged(player), wording.tagged(game.opponent), result])
            links.append(address.link(game.match))
    lines = list(table((seat_name(0), seat_name(1), _("Result")), rows, "<<<", _WIDTH))
    indent = max(map(cell_len, lines)) + 2
    is_beside = indent + max(map(len, links)) <= _WIDTH
    for line, link in zip(lines, links, strict=True):
        if link and is_beside:
            yield set_cell_size(line, indent) + link
        else:
            yield from [line, f"  {link}"] if link else [line]


def _against(game: Encounter | None, numbers: Mapping[str, int]) -> str:
    if game is None:
        return "."
    if game.opponent is None:
        return _("bye") if game.points else "?"
    return f"{_SIGNS.get(game.points, '?')}{numbers.get(game.opponent.id, '')}"


def _cells(address: Address, game: Encounter | None) -> list[Cell]:
    if game is None:
        return [None] * len(_ROUND_COLUMNS)
    if game.opponent is None or game.match is None:
        return [None, None, game.points, "bye", None]
    note = "corrected" if game.corrected else "forfeit" if game.forfeit else None
    return [game.opponent.name, game.opponent.tag, game.points, note, address.link(game.match)]


def _game(placing: Placing, round: int) -> Encounter | None:
    return next((game for game in placing.games if game.round == round), None)


def _points(game: Encounter | None) -> str:
    return "?" if game is None or game.points is None else tournaments.points(game.points)
