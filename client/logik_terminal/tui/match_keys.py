"""The keys of the match screen, in the order of its footer."""

from textual.binding import Binding, BindingType

from logik_terminal.tui.stage import QUIT

BINDINGS: list[BindingType] = [
    Binding("enter", "play", "play", key_display="enter"),
    Binding("r", "random", "random"),
    Binding("x", "cross_off", "cross off"),
    Binding("up", "recall(-1)", show=False),
    Binding("down", "recall(1)", show=False),
    Binding("left", "move(-1)", show=False),
    Binding("right", "move(1)", show=False),
    Binding("backspace", "backspace", show=False),
    Binding("delete", "delete", show=False),
    Binding("ctrl+u", "clear", show=False),
    Binding("h", "hide_code", "hide"),
    Binding("h", "show_code", "show"),
    Binding("f", "resign", "resign"),
    Binding("f", "withdraw", "withdraw"),
    Binding("n", "rematch", "rematch"),
    Binding("n", "take_back_offer", "take back offer"),
    Binding("a", "replay", "analysis"),
    Binding("l", "offer_link", "link"),
    Binding("l", "link", show=False),
    Binding("t", "open_chat", "chat"),
    Binding("s", "mute", show=False),
    Binding("less_than_sign", "look_back(-1)", show=False),
    Binding("greater_than_sign", "look_back(1)", show=False),
    Binding("pageup", "page(-1)", show=False),
    Binding("pagedown", "page(1)", show=False),
    Binding("question_mark", "rules", "help"),
    Binding("escape", "cancel_spelling", "cancel"),
    Binding("escape", "next_match", "next"),
    Binding("escape", "lobby", "lobby"),
    Binding("escape", "close", "close"),
    QUIT,
]
