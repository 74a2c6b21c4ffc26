"""A match in words, for every terminal screen. Whatever a server or a player wrote goes through `printable`."""

from collections.abc import Iterable, Mapping, Sequence

from logik_protocol.analysis import RowAnalysis, Summary
from logik_protocol.colours import COLOURS
from logik_protocol.judge import round_over, round_score, standing
from logik_protocol.messages.state import ChatLine, Player, Rating, Result, State
from logik_protocol.notation import write_keys
from logik_protocol.rulebook import seat_name
from logik_protocol.settings import Terms
from logik_protocol.text import printable
from logik_protocol.variants import Rules
from logik_terminal.text.durations import write_duration


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def player_name(player: Player | None) -> str:
    if player is None:
        return "(free seat)"
    return printable(player.name) + " (bot)" * (player.bot and not player.name.endswith(" bot"))


def is_servers_bot(player: Player) -> bool:
    return player.tag.isupper()


def tagged(player: Player | None) -> str:
    """`Ada#k3v7`. The server's own bots need no tag."""
    if player is None or not player.tag or is_servers_bot(player):
        return player_name(player)
    return printable(f"{player.name}#{player.tag}") + " (bot)" * player.bot


def rating(value: Rating | None) -> str:
    return f"{value.value}{'?' * value.provisional}" if value else ""


def rated(player: Player | None) -> str:
    return f"{tagged(player)} {rating(player.rating)}" if player and player.rating else tagged(player)


def rated_then(players: Sequence[Player | None], result: Result | None, seat: int) -> str:
    """Beside a finished match stands the rating that the player brought to it, and never today's."""
    if result is None:
        return rated(players[seat])
    brought = [str(change.before) for change in result.ratings if change.seat == seat]
    return " ".join([tagged(players[seat]), *brought])


def name(state: State, seat: int) -> str:
    """With its tag only if both players have the same name."""
    names = [player_name(player) for player in state.players]
    return names[seat] if names.count(names[seat]) == 1 else tagged(state.players[seat])


def chat(line: ChatLine) -> str:
    return f"<{tagged(line.player)}{', watching' * (line.seat is None)}> {printable(line.text)}"


def rating_changes(state: State) -> str:
    changes = state.result.ratings if state.result else ()
    each = (f"{name(state, c.seat)} {c.after}{'?' * c.provisional} ({c.after - c.before:+})" for c in changes)
    return f"Ratings: {', '.join(each)}." if changes else ""


def names(state: State, seats: Iterable[int]) -> str:
    return " and ".join("you" if seat == state.seat else name(state, seat) for seat in seats)


def whose(state: State, seat: int | None) -> str:
    """To begin a sentence with."""
    return "The server's" if seat is None else "Your" if seat == state.seat else f"{name(state, seat)}'s"


def title(state: State) -> str:
    if len(state.players) == 1:
        return f"{name(state, 0)} against the server's code"
    return " v ".join(f"{rated_then(state.players, state.result, seat)} ({seat_name(seat)})" for seat in (0, 1))


def terms(settings: Terms) -> str:
    return f"{board(settings)}, {clock(settings)}"


def board(settings: Terms) -> str:
    rounds = f", {settings.rounds} rounds scored by {settings.scoring}" if settings.rounds else ""
    return printable(f"{settings.variant} {settings.mode}{rounds}, {count(settings.rows, 'row')}")


def clock(settings: Terms) -> str:
    return f"{write_duration(settings.clock)} a move" if settings.clock else "no clock"


def palette(rules: Rules) -> str:
    return ", ".join(f"{colour.key} {colour.name} ({colour.marker})" for colour in COLOURS[: rules.colours])


def code_rule(rules: Rules) -> str:
    if rules.repeats >= rules.pegs:
        repeats = "colours may repeat"
    else:
        repeats = "no colour twice" if rules.repeats == 1 else f"no colour more than {rules.repeats} times"
    empty = {"peg": " An empty slot (-) counts as one more colour.", "guesses": " A guess may leave slots empty (-)."}
    return f"A code is {rules.pegs} pegs, {repeats}.{empty.get(rules.empty, '')}"


HINT_RULE = "A black is a peg of the right colour in the right slot; a white is a right colour in a wrong slot."


def result(state: State) -> str:
    """The outcome and its reason, from the viewer's side."""
    if state.result is None:
        return ""
    outcome, winner = state.result.outcome, state.result.winner
    if outcome == "aborted":
        headline = "The match is aborted"
    elif outcome == "draw":
        headline = "It is a draw"
    elif winner is None:
        headline = "You lose" if state.seat == 0 else f"{name(state, 0)} loses"
    elif state.seat in (None, winner):
        headline = "You win" if state.seat == winner else f"{name(state, winner)} wins"
    else:
        headline = f"You lose, {name(state, winner)} wins"
    return f"{headline}: {_reason(state, state.result)}."


def _reason(state: State, result: Result) -> str:
    reason, outcome, winner = result.reason, result.outcome, result.winner
    rows = count(max((len(board.rows) for board in state.boards), default=0), "row")
    losers = names(state, [seat for seat in range(len(state.players)) if seat != winner])
    if outcome == "aborted" and None in state.players:
        return "the invitation was withdrawn" if reason == "resigned" else "the invitation expired"
    if outcome == "aborted":
        who = names(state, result.forfeited) or "a player"
        what = {"resigned": "resigned", "timeout": "ran out of time"}.get(reason, "stopped playing")
        return f"{who} {what} before the first rows were revealed"
    if reason == "score":
        return _deciding_score(state, winner)
    return {
        "cracked": f"the code was cracked in {rows}",
        "both_cracked": f"both codes were cracked in {rows}",
        "out_of_rows": "the rows ran out",
        "resigned": f"{losers} resigned",
        "timeout": f"{losers} ran out of time",
        "abandoned": f"{losers} abandoned the match",
    }.get(reason, printable(reason))


def _deciding_score(state: State, winner: int | None) -> str:
    first, second = (standing(state.settings, state.boards, seat) for seat in ((1, 0) if winner else (0, 1)))
    if winner is None:
        return "the scores are level"
    for place, (lower, higher) in enumerate(zip(first, second, strict=False)):
        if state.settings.scoring == "total":
            return f"{count(lower, 'row')} in all against {higher}"
        if lower != higher and place == 0:
            return f"a best round of {count(lower, 'row')} against {higher}"
        if lower != higher:
            return f"the better rounds are level, and then {count(lower, 'row')} against {higher}"
    return "on the score"


def scores(state: State) -> str:
    """The running score of an alternating match: `Rows by round: Ada 5, 4 (best 4); Bo 6.`"""
    settings = state.settings
    if not settings.rounds:
        return ""
    listed = []
    for seat in range(len(state.players)):
        done = [round_score(settings, b) for b in state.boards if b.breaker == seat and round_over(settings, [b])]
        summary = f"total {sum(done)}" if settings.scoring == "total" else f"best {min(done, default=0)}"
        if done:
            listed.append(f"{name(state, seat)} {', '.join(map(str, done))}{f' ({summary})' if len(done) > 1 else ''}")
    return f"Rows by round: {'; '.join(listed)}." if listed else ""


def scoring_rule(settings: Terms) -> str:
    if not settings.rounds:
        return ""
    if settings.scoring == "total":
        return f"Fewest rows in all wins. An unbroken code counts {settings.rows + 1}."
    return f"The shortest round wins, then the next shortest. An unbroken code counts {settings.rows + 1}."


def codes_left(state: State, counts: Mapping[int, int]) -> str:
    return f"Codes still possible: {', '.join(f'{name(state, seat)} {codes:,}' for seat, codes in counts.items())}."


ANALYSIS_KEY = (
    "Before and After count the codes that fit the hints. The rest is in bits, each of which halves them:\n"
    "Worth is what the guess could expect, Best what the best guess found could, Luck what the hint gave on top."
)
SAMPLED_KEY = "Figures marked ~ are estimated from a sample of the codes."


def bits(row: RowAnalysis) -> tuple[str, str, str]:
    """Worth, best worth and luck."""
    about = "~" * row.sampled
    return f"{about}{row.worth:.2f}", f"{about}{row.best_worth:.2f}", f"{about}{row.luck:+z.2f}"


def note(row: RowAnalysis) -> str:
    notes = [f"better: {write_keys(row.better)}"] if row.better else []
    if row.contradicts:
        notes.append(f"contradicts row{'s' * (len(row.contradicts) > 1)} {', '.join(map(str, row.contradicts))}")
    elif not row.possible:
        notes.append("not a legal code")
    return "; ".join(notes)


def verdict(state: State, summary: Summary) -> str:
    about = "~" * summary.sampled
    fortune = "lucky" if summary.luck >= 1 else "unlucky" if summary.luck <= -1 else "par"
    return (
        f"{name(state, summary.seat)}: skill {about}{summary.skill:.0%} in {count(summary.rows, 'row')} "
        f"({summary.contradictions} against a hint), luck {about}{summary.luck:+z.1f} bits ({fortune})."
    )
