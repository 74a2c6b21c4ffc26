"""The rules of a match, with the keys and the words of its board."""

from rich.console import Group
from rich.table import Table
from rich.text import Text

from logik_protocol.messages.state import State
from logik_protocol.translation import N_, _, translate
from logik_protocol.words import BOARD_KEYS, BOARD_WORDS, KEY_NAMES, KEY_OF, Word
from logik_terminal.tui.screens.dialogs import Notice, rules_in_words

OWN_WORDS = {
    Word.RETRY: ("4", N_("Try a row again, by default your chief mistake")),
    Word.ACCEPT: ("F7", N_("Accept whoever is waiting for an opponent")),
    Word.LEAVE: ("F6", N_("Leave the queue")),
}
"""Those that only the terminal's board obeys, listed as `BOARD_WORDS` is."""


class HelpDialog(Notice):
    def __init__(self, state: State) -> None:
        table = Table.grid(padding=(0, 2))
        for key, effect in BOARD_KEYS.items():
            table.add_row(Text(translate(KEY_NAMES.get(key, key)), "bold"), Text(translate(effect)))
        table.add_row()
        for word, (example, effect) in (BOARD_WORDS | OWN_WORDS).items():
            typed = Text.assemble((f"/{word.shown} ", "bold"), example, (KEY_OF.get(word, ""), "bold"))
            table.add_row(typed, Text(translate(effect)))
        mouse = _(
            "Mouse: click a slot and then a colour, or the slot again to remove its peg. Click an earlier peg or a "
            "row's number to copy it, and a row that waits to take it back. PgUp and PgDn scroll."
        )
        rules = rules_in_words(state.settings, state.rules)
        super().__init__(_("Rules"), Group(Text(f"{rules}\n"), table, Text(f"\n{mouse}")))
