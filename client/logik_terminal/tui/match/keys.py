"""The keys of the match screen, in the order of its footer, and when each of them works."""

from textual.binding import Binding, BindingType

from logik_protocol.judge import has_rows
from logik_protocol.messages.state import State
from logik_protocol.translation import _
from logik_terminal.controllers import awaited, rematches
from logik_terminal.tui.match.shown_match import ShownMatch
from logik_terminal.tui.screens.base import QUIT

BINDINGS: list[BindingType] = [
    Binding("enter", "play", _("play")),
    Binding("enter", "play_with_gaps", _("confirm")),
    Binding("enter", "go_on", _("go on")),
    Binding("a", "play_anyway", _("anyway")),
    Binding("c", "suggest", show=False),
    Binding("e", "explain", show=False),
    Binding("r", "random", _("random")),
    Binding("x", "cross_off", _("cross off")),
    Binding("up", "recall(-1)", show=False),
    Binding("down", "recall(1)", show=False),
    Binding("left", "move(-1)", show=False),
    Binding("right", "move(1)", show=False),
    Binding("backspace", "backspace", show=False),
    Binding("delete", "delete", show=False),
    Binding("ctrl+u", "clear", show=False),
    Binding("h", "hide_code", _("hide")),
    Binding("h", "show_code", _("show")),
    Binding("k", "claim", _("claim")),
    Binding("f", "resign", _("resign")),
    Binding("f", "withdraw", _("withdraw")),
    Binding("n", "rematch", _("rematch")),
    Binding("n", "take_back_offer", _("take back offer")),
    Binding("a", "replay", _("analysis")),
    Binding("p", "offer_player", _("player")),
    Binding("at", "player", show=False),
    Binding("l", "offer_link", _("link")),
    Binding("l", "link", show=False),
    Binding("number_sign", "qr_code", _("QR"), key_display="#"),
    Binding("t", "open_chat", _("chat")),
    Binding("s", "mute", show=False),
    Binding("less_than_sign", "look_back(-1)", show=False),
    Binding("greater_than_sign", "look_back(1)", show=False),
    Binding("pageup", "page(-1)", show=False),
    Binding("pagedown", "page(1)", show=False),
    Binding("question_mark", "rules", _("help")),
    Binding("escape", "cancel_spelling", _("cancel")),
    Binding("escape", "next_match", _("next")),
    Binding("escape", "close_unlisted", show=False),
    Binding("escape", "standings", _("standings")),
    Binding("escape", "back", _("back")),
    Binding("escape", "lobby", _("lobby")),
    Binding("escape", "close", _("close")),
    QUIT,
]


_EDITING = "move", "backspace", "delete", "clear"
_ALWAYS = "page", "rules", "quit", "close"

WHILE_CHATTING = frozenset({"close_chat", "earlier_chat", "page"})
WHILE_SPELLING = frozenset({"play", "cancel_spelling"})


def is_inviting(state: State) -> bool:
    """Whether the viewer waits for anybody who has the link."""
    return state.seat is not None and not (state.prompt or state.result or state.invited)


def available(shown: ShownMatch, *, editing: bool, code_is_hidden: bool, has_chat: bool, has_cards: bool) -> set[str]:
    """The actions that work while the keyboard is the board's."""
    state = shown.match.state
    seated = state.seat is not None
    running = state.prompt is not None
    on_code = shown.moves.on_code
    can_claim = awaited.can_claim(shown.client, shown.match)
    in_tournament = shown.tournament is not None
    can_hide = seated and running and len(state.players) == 2
    conditions = {
        **dict.fromkeys(_ALWAYS, True),
        **dict.fromkeys(_EDITING, editing),
        "play": editing and not shown.moves.is_warned_of_gaps and not shown.moves.objection,
        "play_anyway": editing and shown.moves.objection,
        "suggest": editing and state.coached and not on_code,
        "play_with_gaps": editing and shown.moves.is_warned_of_gaps,
        "recall": editing and not on_code,
        "cross_off": editing and not on_code,
        "random": editing and on_code,
        "hide_code": can_hide and not code_is_hidden,
        "show_code": can_hide and code_is_hidden,
        "claim": can_claim,
        "player": has_cards,
        "offer_player": has_cards and not (seated and running),
        "resign": seated and running,
        "withdraw": seated and not running and not state.result,
        "rematch": rematches.is_possible(state) and not shown.has_offered_rematch,
        "take_back_offer": shown.has_offered_rematch,
        "replay": state.result and has_rows(state.boards),
        "offer_link": not state.result and not (seated and running),
        "link": not state.result,
        "open_chat": has_chat and shown.client.player,
        "mute": has_chat,
        "explain": not on_code,
        "look_back": state.settings.rounds,
        "next_match": shown.moves_on,
        "qr_code": is_inviting(state),
        # The footer has room for the claim only without this key, and for a long label only once the moves are gone.
        "close_unlisted": can_claim,
        "standings": in_tournament and not (seated and running),
        "back": in_tournament,
        "lobby": shown.client.player,
    }
    return {action for action, holds in conditions.items() if holds}
