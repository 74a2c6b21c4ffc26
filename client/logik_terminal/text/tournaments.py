"""A tournament, its standings and its results in words."""

from collections.abc import Iterator, Sequence

from logik_protocol.concepts import Attendance, Award, Status
from logik_protocol.endings import EARLY_ENDS
from logik_protocol.messages.state import Player
from logik_protocol.messages.tournaments import Encounter, Pairing, Placing, TournamentListing
from logik_protocol.text import printable
from logik_protocol.titles import ATTENDANCE_TITLES, FORMAT_TITLES, title_of
from logik_protocol.translation import N_, _, both, ngettext, pgettext, translate
from logik_terminal.text import wording

_SCORES: dict[str, str] = {Award.WHITE: "1-0", Award.BLACK: "0-1", Award.DRAW: "½-½", Award.NOBODY: "0-0"}
_PODIUM = {
    1: N_("First, with a score of {points}: {names}"),
    2: N_("Second, with a score of {points}: {names}"),
    3: N_("Third, with a score of {points}: {names}"),
}
_MOST_NAMED = 4


def points(value: float) -> str:
    """`2`, `2½` or `½`."""
    whole = int(value)
    return str(whole) if value == whole else f"{whole or ''}½"


def projector(link: str) -> str:
    return f"{link}/tv"


def format_title(format: str, cycles: int) -> str:
    return _("double round robin") if cycles == 2 else title_of(FORMAT_TITLES, format)


def parts_of_terms(about: TournamentListing) -> list[str]:
    return [
        format_title(about.format, about.cycles),
        pgettext("tournament", "rated") if about.rated else "",
        pgettext("tournament", "private") if about.private else "",
        wording.clock(about.settings),
        wording.board(about.settings),
    ]


def title(about: TournamentListing) -> str:
    return f"{printable(about.name)} ({wording.joined(', ', *parts_of_terms(about))})"


def entrants(about: TournamentListing) -> str:
    return ngettext("{count} player", "{count} players", about.entrants)


def stage(about: TournamentListing) -> str:
    if about.cancelled:
        return _("cancelled")
    if about.status == Status.OVER and about.round < (about.rounds or 0):
        return _("ended in round {round} of {rounds}", round=about.round, rounds=about.rounds or 0)
    if about.status == Status.OVER:
        return _("finished")
    if not about.round:
        return _("not started")
    return pgettext("tournament", "round {round} of {rounds}", round=about.round, rounds=about.rounds or about.round)


def early_end(about: TournamentListing) -> str:
    """Why it ended early, and what that did to its last round. It is empty for one that ran its course."""
    why = translate(EARLY_ENDS[about.cause]) if about.cause in EARLY_ENDS else ""
    short = (
        _("Round {round} was cut short, so only its finished matches count.", round=about.round)
        if about.cut_short
        else ""
    )
    return wording.joined(" ", why, short)


def own_part(about: TournamentListing, viewer: Player | None) -> str:
    organises = viewer is not None and viewer.id == about.organiser.id
    attendance = title_of(ATTENDANCE_TITLES, about.attendance) if about.attendance else ""
    return wording.joined(", ", _("organiser") if organises else "", attendance)


def podium(about: TournamentListing, leaders: Sequence[Placing]) -> Iterator[str]:
    """A line for each of the first three ranks that somebody has. It is empty until the end."""
    if about.status != Status.OVER or about.cancelled:
        return
    contenders = [each for each in leaders if each.points and each.attendance != Attendance.REMOVED]
    for rank, sentence in _PODIUM.items():
        placed = [each for each in contenders if each.rank == rank]
        if placed:
            names = [wording.tagged(each.player) for each in placed]
            who = both(names) if len(names) <= _MOST_NAMED else _("several players")
            yield translate(sentence, points=points(placed[0].points), names=who)


def remark(placing: Placing) -> str:
    remarks: list[str] = [_("late")] if placing.late else []
    if placing.attendance != Attendance.PLAYING:
        remarks.append(title_of(ATTENDANCE_TITLES, placing.attendance))
    return ", ".join(remarks)


def mark(game: Pairing | Encounter) -> str:
    if game.corrected:
        return _("corrected")
    return _("forfeit") if game.forfeit else ""


def undecided(about: TournamentListing) -> str:
    """In place of a result."""
    return _("not counted") if about.status == Status.OVER else _("playing")


def score(about: TournamentListing, pairing: Pairing) -> str:
    if pairing.match is None:
        return _("bye")
    if pairing.award is None:
        return undecided(about)
    return wording.joined(" ", _SCORES.get(pairing.award) or printable(pairing.award), mark(pairing))


def pairing_line(about: TournamentListing, pairing: Pairing) -> str:
    return wording.labelled(wording.versus([wording.tagged(each) for each in pairing.players]), score(about, pairing))


def pairing_of(player: Player, game: Encounter) -> Pairing:
    """One player's game as both have it. Its award needs the opponent's points too, so it is left out."""
    players = (player, game.opponent) if game.opponent else (player,)
    return Pairing(game.match, players[::-1] if game.seat else players, None, game.forfeit, game.corrected)


def meaning(game: Encounter | None) -> str:
    """What the viewer's match did for them in the tournament."""
    if game is None or game.points is None:
        return ""
    is_forfeit = game.forfeit and not game.corrected
    if game.points == 1:
        return _("You get the point by forfeit.") if is_forfeit else _("You get the point.")
    if game.points:
        return _("You get half a point.")
    return _("You forfeit this round, and get no point.") if is_forfeit else _("You get no point.")


def correction(game: Encounter) -> str:
    corrected = _("The organiser has set your result of round {round}.", round=game.round)
    return wording.joined(" ", corrected, meaning(game))


def award(pairing: Pairing, given: Award) -> str:
    if given == Award.DRAW:
        return _("Each player gets half a point.")
    if given == Award.NOBODY:
        return _("Neither player gets a point.")
    seat = 1 if given == Award.BLACK else 0
    return _("{name} gets the point.", name=wording.tagged(pairing.players[seat]))


def ending_question(about: TournamentListing, *, cancel: bool) -> str:
    name = printable(about.name)
    if cancel or not about.round:
        return _("Cancel {name}? It stops now, has no winner, and leaves the lists.", name=name)
    cost = _("The standings are final. Of an unfinished round, only the finished matches count.")
    return wording.joined(" ", _("End {name} now?", name=name), cost)
