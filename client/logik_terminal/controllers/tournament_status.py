"""What a tournament waits for, and where the viewer stands in it."""

from logik_console.pasteable import command
from logik_protocol.concepts import Attendance, Status
from logik_protocol.text import printable
from logik_protocol.translation import _, ngettext
from logik_terminal.controllers.tournament import TournamentWatch
from logik_terminal.text import advice, tournaments, wording
from logik_terminal.text.durations import write_duration


def link(watch: TournamentWatch) -> str:
    return advice.shareable_address(watch.client).tournament_link(watch.id)


def may_end_early(watch: TournamentWatch) -> str:
    sure, rounds = watch.state.sure_rounds, watch.state.about.rounds
    if not (sure and rounds):
        return ""
    return _(
        "With so few players, it may run out of pairings after round {sure} of {rounds}.", sure=sure, rounds=rounds
    )


def progress(watch: TournamentWatch) -> str:
    """Where the tournament stands, and what it waits for."""
    about = watch.state.about
    if watch.is_over:
        over = _("The tournament was cancelled.") if about.cancelled else _("The tournament is over.")
        return wording.joined(" ", over, tournaments.early_end(about))
    if about.status == Status.OPEN:
        joined = ngettext("{count} player has joined.", "{count} players have joined.", about.entrants)
        waiting = _("Waiting for {name} to start it.", name=wording.tagged(about.organiser))
        return wording.joined(" ", joined, may_end_early(watch) if watch.is_organiser else waiting)
    rounds = about.rounds or about.round or 1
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


def own_place(watch: TournamentWatch) -> str:
    own = watch.state.own
    if own is None:
        return ""
    if own.attendance == Attendance.REMOVED:
        return _("The organiser has removed you from this tournament.")
    if not watch.state.round:
        return "" if watch.is_over else _("You are in, and each round will take you to your match.")
    place = _("Your place: {rank}. Your points: {points}.", rank=own.rank, points=tournaments.points(own.points))
    has_bye = any(game.round == watch.state.round and game.opponent is None for game in own.games)
    return wording.joined(" ", place, _("You have a bye in this round.") if has_bye and not watch.is_over else "")


def sitting_out(watch: TournamentWatch) -> str:
    if not watch.is_sitting_out:
        return ""
    if watch.attendance == Attendance.ABSENT:
        return _("You missed your match, so you are left out of the next rounds.")
    return _("You have left, so you are not paired.")


def invitation(watch: TournamentWatch) -> list[str]:
    shared = link(watch)
    return [
        _("Players open this link in a browser:"),
        f"  {shared}",
        _("or run:"),
        f"  {command('join', shared)}",
        _("For the projector:"),
        f"  {tournaments.projector(shared)}",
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
