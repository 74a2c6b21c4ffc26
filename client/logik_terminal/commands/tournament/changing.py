"""The commands that make one change to a tournament. All but `leave` are for its organiser."""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from logik_client.address import read_any_link
from logik_console.output import print_lines
from logik_console.pasteable import command
from logik_console.running import MISUSED, fail
from logik_protocol.concepts import Attendance, Award
from logik_protocol.errors import Refusal
from logik_protocol.messages.tournaments import Encounter, Placing
from logik_protocol.names import meant_by
from logik_protocol.notation import normalise
from logik_protocol.text import printable, quoted
from logik_protocol.translation import _
from logik_terminal.commands.support import connecting, groups, options, tournament_links
from logik_terminal.commands.support.tournament_links import as_organiser
from logik_terminal.controllers import tournament_status
from logik_terminal.controllers.players import SeveralPlayers, find_player
from logik_terminal.identity.questions import confirm
from logik_terminal.text import tournaments, wording

_AWARDS = {
    **{award.value: award for award in Award},
    "1-0": Award.WHITE,
    "0-1": Award.BLACK,
    "0-0": Award.NOBODY,
    **{options.word(f"{half}-{half}"): Award.DRAW for half in ("½", "1/2", "0.5")},
}
_WINS = "win", "won", "wins"
_LOSES = "loss", "lost", "loses"


@groups.tournament.add(
    _("Start the tournament, or its next round without waiting out the pause."), "logik tournament start LINK"
)
async def start(link: options.TournamentLink, server: options.Server = None, name: options.Name = None) -> None:
    async with as_organiser(link, server, name) as watch:
        warning = tournament_status.may_end_early(watch)
        await watch.tournament.start(watch.state.round + 1)
        await watch.read()
        print(wording.joined(" ", tournament_status.progress(watch), warning))


@groups.tournament.add(
    _("Set the result of a match, even one that is still running. Ratings stay as they are."),
    "logik tournament correct LINK Ada win --round 2",
    "logik tournament correct LINK http://192.168.1.20:8765/m/k3v7q2m5x4c6w2zb draw",
)
async def correct(
    link: options.TournamentLink,
    which: Annotated[
        str, Argument(metavar="MATCH_OR_PLAYER", description=_("A match's link or id, or one of its players."))
    ],
    result: Annotated[
        str,
        Argument(metavar="RESULT", description=_("white, black, draw or nobody. For a player, also win or loss.")),
    ],
    round: Annotated[
        int | None, Option(metavar="N", description=_("The player's round. Default: their latest."))
    ] = None,
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    async with as_organiser(link, server, name) as watch:
        standings = await watch.tournament.standings()
        by_match = _find_match(standings, which, str(watch.client.address))
        placing = by_match[0] if by_match else _find_entrant(standings, which)
        game = by_match[1] if by_match else _find_game(placing, round)
        award = _read_award(result, None if by_match else game.seat)
        await watch.tournament.correct(game.match or "", award)
        pairing = tournaments.pairing_of(placing.player, game)
        players = wording.versus([wording.tagged(each) for each in pairing.players])
        which_one = _("The result of {players} in round {round} is set.", players=players, round=game.round)
        print(which_one, tournaments.award(pairing, award))


def _find_match(standings: Sequence[Placing], typed: str, server: str) -> tuple[Placing, Encounter] | None:
    """Gives `None` for what may be a player."""
    is_link = "/m/" in typed
    id = read_any_link(typed, server).match if is_link else normalise(typed)
    found = next(((each, game) for each in standings for game in each.games if id and game.match == id), None)
    if is_link and not found:
        raise Refusal("no_such_match", _("That match is not one of this tournament's."))
    return found


def _find_entrant(standings: Sequence[Placing], typed: str) -> Placing:
    """A bot's tag is its level."""
    placings = {each.player: each for each in standings}
    meant = meant_by(typed, list(placings))
    if len(meant) > 1:
        raise SeveralPlayers(typed, meant, more=False)
    if not meant:
        raise Refusal("no_such_player", _("Nobody in this tournament has the name or tag {name}.", name=quoted(typed)))
    return placings[meant[0]]


def _find_game(placing: Placing, round: int | None) -> Encounter:
    """By default their latest match."""
    games = [game for game in placing.games if game.match and round in (None, game.round)]
    name = wording.tagged(placing.player)
    if games:
        return games[-1]
    if round is None:
        raise Refusal("no_such_match", _("{name} has had no match yet.", name=name))
    raise Refusal("no_such_match", _("{name} had no match in round {round}.", name=name, round=round))


def _read_award(typed: str, seat: int | None) -> Award:
    word = options.word(typed)
    if seat is not None and word in (*_WINS, *_LOSES):
        return Award.WHITE if (word in _WINS) == (seat == 0) else Award.BLACK
    if word not in _AWARDS:
        advice = _("Choose white, black, draw or nobody. For a player, win and loss work too.")
        complaint = _("{text} is not a result.", text=quoted(typed))
        fail(f"{complaint} {advice}", MISUSED)
    return _AWARDS[word]


@groups.tournament.add(
    _("Remove a player. Their results stay, and they are ranked last."),
    "logik tournament remove LINK Ada",
    "logik tournament remove LINK Ada --undo",
)
async def remove(
    link: options.TournamentLink,
    player: Annotated[str, Argument(metavar="PLAYER", description=_("A name, a tag, or a bot's level."))],
    undo: Annotated[bool, Option("--undo", description=_("Let them join again."))] = False,
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    async with as_organiser(link, server, name) as watch:
        standings = await watch.tournament.standings()
        if undo and not meant_by(player, [each.player for each in standings]):
            # The standings leave out whoever was removed before their first game.
            meant, was_removed = await find_player(watch.client, player), True
        else:
            placing = _find_entrant(standings, player)
            meant, was_removed = placing.player, placing.attendance == Attendance.REMOVED
        who = wording.tagged(meant)
        await watch.tournament.remove(meant.tag, not undo)
        if not undo:
            how = command("tournament", "remove", watch.tournament.link, meant.tag, "--undo")
            print(_("{name} is removed.", name=who), _("To undo it: {command}", command=how))
        elif not was_removed:
            print(_("{name} was not removed.", name=who))
        elif watch.is_over:
            print(_("{name} has their place back.", name=who))
        else:
            print(_("{name} can join again.", name=who))


@groups.tournament.add(_("Enter one of the server's bots."), "logik tournament bot LINK medium", name="bot")
async def add_bot(
    link: options.TournamentLink,
    level: Annotated[str, Argument(metavar="LEVEL", description=_("1 to 8, or easy, medium or hard."))],
    server: options.Server = None,
    name: options.Name = None,
) -> None:
    bot = options.known_level(level)
    async with as_organiser(link, server, name) as watch:
        await watch.tournament.join(bot=bot)
        print(_("The bot is in."))


@groups.tournament.add(
    _("Stay out of the next rounds. 'logik join LINK' brings you back."), "logik tournament leave LINK"
)
async def leave(link: options.TournamentLink, server: options.Server = None, name: options.Name = None) -> None:
    address, id = tournament_links.read_tournament_link(link, server)
    async with tournament_links.opened(address, id, name) as watch:
        player = connecting.require_player(watch.client, name)
        if watch.is_over:
            fail(tournament_status.progress(watch))
        if watch.attendance in (None, Attendance.REMOVED):
            fail(_("{name} is not in this tournament. For another player, add --name.", name=wording.tagged(player)))
        await watch.leave()
        how = command("join", watch.tournament.link, "--name", player.name)
        left = _("You have left {name}.", name=printable(watch.state.name))
        print(wording.joined(" ", left, _("To come back: {command}", command=how) if watch.can_join else ""))
        if watch.own_match:
            print(_("Your match of this round still counts."))


@groups.tournament.add(
    _("End a tournament now. Of an unfinished round, only the finished matches count."), "logik tournament end LINK"
)
async def end(
    link: options.TournamentLink, yes: options.Yes = False, server: options.Server = None, name: options.Name = None
) -> None:
    await _stop(link, server, name, yes=yes, cancel=False)


@groups.tournament.add(_("Stop a tournament, and take it off the lists."), "logik tournament cancel LINK --yes")
async def cancel(
    link: options.TournamentLink, yes: options.Yes = False, server: options.Server = None, name: options.Name = None
) -> None:
    await _stop(link, server, name, yes=yes, cancel=True)


async def _stop(link: str, server: str | None, name: str | None, *, yes: bool, cancel: bool) -> None:
    async with as_organiser(link, server, name) as watch:
        confirm(yes or watch.is_over, tournaments.ending_question(watch.state.about, cancel=cancel))
        await watch.tournament.end(cancel=cancel)
        await watch.read()
        print_lines([tournament_status.progress(watch), *tournaments.podium(watch.state.about, watch.leaders)])
