"""Players, settings and rules in words. Whatever a server or a player wrote goes through `printable`."""

from collections.abc import Iterable, Mapping, Sequence

from logik_console.output import bare_name, tagged_name
from logik_protocol import rulebook
from logik_protocol.colours import COLOURS
from logik_protocol.messages.state import ChatLine, Player, Rating, Result, State
from logik_protocol.settings import Settings, Terms, resolve
from logik_protocol.text import printable
from logik_protocol.titles import SCORING_TITLES, game_title, title_of
from logik_protocol.translation import _, both, ngettext, number, pgettext, translate
from logik_protocol.variants import VARIANTS, Rules
from logik_terminal.text.durations import write_bank, write_duration


def joined(separator: str, *texts: str) -> str:
    """Whole sentences or labels, side by side. Empty ones are left out."""
    return separator.join(text for text in texts if text)


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}", label=label, text=text)


def player_name(player: Player | None) -> str:
    if player is None:
        return _("(free seat)")
    if player.bot and not player.is_servers_bot:
        return _("{name} (bot)", name=printable(player.name))
    return bare_name(player)


def tagged(player: Player | None) -> str:
    """`Ada#k3v7`."""
    return tagged_name(player) if player and player.tag else player_name(player)


def rating(value: Rating | None) -> str:
    if value is None:
        return ""
    return f"{value.value}?" if value.provisional else str(value.value)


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
    player = state.players[seat]
    if player and player.is_servers_bot:
        return pgettext("a bot's name", "{name}", name=bare_name(player))
    names = [player_name(player) for player in state.players]
    return names[seat] if names.count(names[seat]) == 1 else tagged(state.players[seat])


def others(state: State, seats: Iterable[int]) -> str:
    """The names in these seats, without the viewer's. The viewer is "you", which takes a sentence of its own."""
    return both([name(state, seat) for seat in seats if seat != state.seat])


def versus(players: Sequence[str]) -> str:
    return _("{white} v {black}", white=players[0], black=players[1]) if len(players) == 2 else "".join(players)


def chat(line: ChatLine, players: Sequence[Player | None]) -> str:
    """A player has the name that they have now."""
    speaker = tagged(next((each for each in players if each and each.id == line.player.id), line.player))
    if line.seat is None:
        speaker = _("{name}, watching", name=speaker)
    return f"<{speaker}> {printable(line.text)}"


def spectators(count: int) -> str:
    return ngettext("{count} watching", "{count} watching", count)


def code_of(state: State, maker: int | None) -> str:
    if maker is None:
        return _("The server's code")
    if state.players[maker] is None:
        return _("The opponent's code")
    return _("Your code") if maker == state.seat else _("{name}'s code", name=name(state, maker))


def title(state: State) -> str:
    """Who plays what."""
    if len(state.players) == 1:
        return _("{name} against the server's code: {terms}.", name=name(state, 0), terms=terms_of(state))
    players = [f"{rated_then(state.players, state.result, seat)} ({rulebook.seat_name(seat)})" for seat in (0, 1)]
    return labelled(versus(players), terms_of(state)) + "."


def terms_of(state: State) -> str:
    return joined(", ", *parts_of_terms(state))


def parts_of_terms(state: State) -> list[str]:
    """The mark of a coach comes first, where a narrow screen does not leave it out."""
    if state.daily:
        return [daily_title(state.daily)]
    return [_("coached") if state.coached else "", *parts_of_board(state.settings), clock(state.settings)]


def daily_title(day: str) -> str:
    return _("Code of {day}", day=printable(day))


def terms(settings: Terms) -> str:
    return f"{board(settings)}, {clock(settings)}"


def brief_terms(settings: Terms) -> str:
    """The usual board goes without saying, and the clock comes first."""
    return joined(", ", clock(settings), "" if board(settings) == board(resolve(Settings())) else board(settings))


def board(settings: Terms) -> str:
    return joined(", ", *parts_of_board(settings))


def parts_of_board(settings: Terms) -> list[str]:
    """The rows go without saying if they are the variant's own."""
    rounds = ""
    if settings.rounds:
        scoring = title_of(SCORING_TITLES, settings.scoring or "")
        rounds = ngettext(
            "{count} round scored by {scoring}", "{count} rounds scored by {scoring}", settings.rounds, scoring=scoring
        )
    is_usual = settings.variant in VARIANTS and VARIANTS[settings.variant].rows == settings.rows
    rows = "" if is_usual else ngettext("{count} row", "{count} rows", settings.rows)
    return [game_title(settings.variant, settings.mode), rounds, rows]


def clock(settings: Terms) -> str:
    seconds, bank, increment = settings.time_control
    if bank:
        return _("{bank} time bank", bank=write_bank(bank, increment))
    return _("{time} a move", time=write_duration(seconds)) if seconds else _("no clock")


def banks(state: State, seconds: Sequence[float]) -> str:
    listed = ", ".join(f"{name(state, seat)} {write_duration(left)}" for seat, left in enumerate(seconds))
    return _("Time left: {banks}.", banks=listed)


def bank_rule(settings: Terms) -> str:
    _seconds, bank, increment = settings.time_control
    if not bank:
        return ""
    if not increment:
        return _("Each player has {bank} for the whole match.", bank=write_duration(bank))
    return _(
        "Each player has {bank} for the whole match, and gains {increment} with each move.",
        bank=write_duration(bank),
        increment=write_duration(increment),
    )


def palette(rules: Rules) -> str:
    colours = ", ".join(f"{colour.key} {colour.name} ({colour.marker})" for colour in COLOURS[: rules.colours])
    return _("Colours: {colours}.", colours=colours)


def code_rule(rules: Rules) -> str:
    how_to_type = "" if rules.empty == "never" else _("Type - for an empty slot.")
    return joined(" ", *rulebook.code_rules(rules), how_to_type)


def hint_rule() -> str:
    return f"{translate(rulebook.BLACK)} {translate(rulebook.WHITE)}"


def scoring_rule(settings: Terms) -> str:
    return rulebook.scoring_rule(settings.scoring, settings.rows)


def codes_left(state: State, counts: Mapping[int, int]) -> str:
    listed = ", ".join(f"{name(state, seat)} {number(codes)}" for seat, codes in counts.items())
    return _("Codes still possible: {counts}.", counts=listed)
