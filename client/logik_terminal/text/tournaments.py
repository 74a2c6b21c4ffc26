"""A tournament, its standings and its results in words."""

from collections.abc import Iterator, Sequence

from logik_console.pasteable import command
from logik_protocol.concepts import Attendance, Award, Format, Status
from logik_protocol.endings import EARLY_ENDS
from logik_protocol.messages.state import Player
from logik_protocol.messages.tournaments import Encounter, Pairing, Placing, TournamentListing
from logik_protocol.text import printable
from logik_protocol.translation import N_, _, both, ngettext, pgettext, translate
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, labels, wording
from logik_terminal.text.durations import write_duration

FORMATS: dict[str, str] = {Format.SWISS: N_("Swiss"), Format.ROUND_ROBIN: N_("round robin")}
ATTENDANCES: dict[str, str] = {
    Attendance.PLAYING: N_("playing"),
    Attendance.LEFT: N_("left"),
    Attendance.ABSENT: N_("absent"),
    Attendance.REMOVED: N_("removed"),
}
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


def link(watch: TournamentWatch) -> str:
    return advice.shareable_address(watch.client).tournament_link(watch.id)


def terms(about: TournamentListing) -> str:
    return wording.joined(", ", *parts_of_terms(about))


def parts_of_terms(about: TournamentListing) -> list[str]:
    return [
        labels.label(FORMATS, about.format),
        pgettext("tournament", "rated") if about.rated else "",
        pgettext("tournament", "private") if about.private else "",
        wording.clock(about.settings),
        wording.board(about.settings),
    ]


def title(about: TournamentListing) -> str:
    return f"{printable(about.name)} ({terms(about)})"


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


def may_end_early(watch: TournamentWatch) -> str:
    sure, rounds = watch.state.sure_rounds, watch.state.about.rounds
    if not (sure and rounds):
        return ""
    return _(
        "With so few players, it may run out of pairings after round {sure} of {rounds}.", sure=sure, rounds=rounds
    )


def own_part(about: TournamentListing, viewer: Player | None) -> str:
    organises = viewer is not None and viewer.id == about.organiser.id
    attendance = labels.label(ATTENDANCES, about.attendance) if about.attendance else ""
    return wording.joined(", ", _("organiser") if organises else "", attendance)


def progress(watch: TournamentWatch) -> str:
    """Where the tournament stands, and what it waits for."""
    about = watch.state.about
    if watch.is_over:
        over = _("The tournament was cancelled.") if about.cancelled else _("The tournament is over.")
        return wording.joined(" ", over, early_end(about))
    if about.status == Status.OPEN:
        joined = ngettext("{count} player has joined.", "{count} players have joined.", about.entrants)
        waiting = _("Waiting for {name} to start it.", name=wording.tagged(about.organiser))
        return wording.joined(" ", joined, may_end_early(watch) if watch.is_organiser else waiting)
    rounds = about.rounds or about.round
    if watch.next_round_in is not None and watch.attendance == Attendance.REMOVED and not watch.is_organiser:
        return _("Round {round} of {rounds} is over.", round=about.round, rounds=rounds)
    if left := watch.next_round_in:
        time = write_duration(left)
        if watch.state.waiting:
            return _("No round can be paired now. Waiting {time} for others to come back.", time=time)
        return _("Round {round} of {rounds} starts in {time}.", round=about.round + 1, rounds=rounds, time=time)
    if running := sum(pairing.award is None for pairing in watch.state.pairings):
        return ngettext(
            "Round {round} of {rounds}: {count} match is being played.",
            "Round {round} of {rounds}: {count} matches are being played.",
            running,
            round=about.round,
            rounds=rounds,
        )
    return _("The next round is being paired.")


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


def own_place(watch: TournamentWatch) -> str:
    own = watch.state.own
    if own is None:
        return ""
    if own.attendance == Attendance.REMOVED:
        return _("The organiser has removed you from this tournament.")
    if not watch.state.round:
        return "" if watch.is_over else _("You are in, and each round will take you to your match.")
    place = _("Your place: {rank}. Your points: {points}.", rank=own.rank, points=points(own.points))
    has_bye = any(game.round == watch.state.round and game.opponent is None for game in own.games)
    return wording.joined(" ", place, _("You have a bye in this round.") if has_bye and not watch.is_over else "")


def sitting_out(watch: TournamentWatch) -> str:
    if not watch.is_sitting_out:
        return ""
    if watch.attendance == Attendance.ABSENT:
        return _("You missed your match, so you are left out of the next rounds.")
    return _("You have left, so you are not paired.")


def remark(placing: Placing) -> str:
    if placing.attendance != Attendance.PLAYING:
        return labels.label(ATTENDANCES, placing.attendance)
    return _("late") if placing.late else ""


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


def invitation(watch: TournamentWatch) -> list[str]:
    shared = link(watch)
    return [
        _("Players open this link in a browser:"),
        f"  {shared}",
        _("or run:"),
        f"  {command('join', shared)}",
        _("For the projector:"),
        f"  {projector(shared)}",
        advice.reach(watch.client),
    ]


def on_quitting(watch: TournamentWatch) -> list[str]:
    """What quitting means. It never leaves the tournament."""
    player = watch.client.player
    about = watch.state.about
    if player is None or watch.is_over:
        return []
    name = printable(about.name)
    where = watch.tournament.link, "--name", player.name
    lines = []
    if watch.is_playing:
        if about.settings.time_control.is_one_sitting:
            consequence = _("If you are away for a round, you forfeit it.")
        else:
            consequence = _("Your moves will be in your inbox.")
        lines.append(wording.joined(" ", _("You are still in {name}.", name=name), consequence))
        lines.append(_("To leave it: {command}", command=command("tournament", "leave", *where)))
    if watch.is_playing or watch.is_sitting_out:
        lines.append(_("To return to the tournament: {command}", command=command("join", *where)))
    if watch.is_organiser:
        lines.append(_("{name} stays on the server.", name=name))
        lines.append(_("To organise it: {command}", command=command("watch", *where)))
    return lines
