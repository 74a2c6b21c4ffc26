"""Options that several commands share."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from typer import Argument, Option

from logik_protocol import concepts
from logik_protocol.concepts import LEVEL_BY_TAG
from logik_protocol.names import bot_tag
from logik_protocol.notation import normalise, unaccented
from logik_protocol.settings import Settings, read_level, with_time_control
from logik_protocol.titles import MODE_TITLES, VARIANT_TITLES
from logik_protocol.translation import _, translate
from logik_terminal.identity.passwords import note_named_server
from logik_terminal.text.durations import read_time_control


def server_option(description: str) -> Any:
    return Option("--server", metavar="URL", description=description, callback=note_named_server)


Server = Annotated[str | None, server_option(_("host, host:port or a URL. Default: $LOGIK_SERVER, then this machine."))]
Name = Annotated[
    str | None,
    Option("--name", envvar="LOGIK_NAME", metavar="NAME", description=_("Who you are. Default: your login name.")),
]
Plain = Annotated[
    bool, Option("--plain", envvar="LOGIK_PLAIN", description=_("Line mode, for scripts and screen readers."))
]
Clock = Annotated[
    str | None,
    Option(
        "--clock",
        metavar="TIME",
        description=_(
            "Time for each move (90s, 5m, 2d), a bank of minutes+seconds (3+2), or none. "
            "Only the queue has a default, 3m."
        ),
    ),
]
SoloServer = Annotated[str | None, server_option(_("Play on a server. Default: $LOGIK_SERVER, then none."))]
Yes = Annotated[bool, Option("--yes", "-y", description=_("Go ahead without asking."))]
New = Annotated[bool, Option("--new", description=_("Start a match even if you have an unfinished one."))]
Coach = Annotated[
    bool,
    Option("--coach", description=_("Against a bot or in solo: count the codes left, warn of slips, suggest guesses.")),
]
Link = Annotated[str, Argument(metavar="LINK", description=_("A match's link, or its id."))]
OptionalLink = Annotated[
    str, Argument(metavar="LINK", description=_("A match's or a tournament's link, or its id."), show_default=False)
]
TournamentLink = Annotated[str, Argument(metavar="LINK", description=_("A tournament's link, or its id."))]
Source = Annotated[
    str, Argument(metavar="LINK_OR_FILE", description=_("A finished match's link or id, or an exported file."))
]
Variant = Annotated[
    str | None, Option("--variant", metavar="NAME", description=_("See 'logik variants'. Default: logik."))
]
Mode = Annotated[
    str | None, Option("--mode", metavar="MODE", description=_("duel (the default), alternating or solo."))
]
Rows = Annotated[
    int | None, Option("--rows", metavar="N", description=_("Rows on the board, 1 to 30. Default: the variant's."))
]
Rounds = Annotated[
    int | None, Option("--rounds", metavar="N", description=_("In alternating: an even number. Default: 2."))
]
Scoring = Annotated[
    str | None, Option("--scoring", metavar="RULE", description=_("In alternating: best (default) or total."))
]


def word(typed: str) -> str:
    """A choice such as `Master_Easy` in its one spelling, `master-easy`."""
    return re.sub(r"[\s_\u2010-\u2015]+", "-", normalise(typed))


def read_variant(typed: str) -> str:
    return _by_title(typed, {variant: each.title for variant, each in VARIANT_TITLES.items()})


def level(typed: str) -> str:
    tag = bot_tag(typed)
    return LEVEL_BY_TAG[tag].word if tag else word(typed)


def known_level(typed: str) -> str:
    return read_level(level(typed)).word


def _by_title(typed: str, titles: Mapping[str, str]) -> str:
    """The id, also from a title as it is shown, in English or in the player's language."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, unaccented(text)))

    meant = (id for id, title in titles.items() if letters(typed) in (letters(title), letters(translate(title))))
    return next(meant, word(typed))


def settings(
    variant: str | None, mode: str | None, rows: int | None, rounds: int | None, scoring: str | None, clock: str | None
) -> Settings:
    chosen = Settings(
        variant="logik" if variant is None else read_variant(variant),
        mode=concepts.Mode.DUEL if mode is None else _by_title(mode, MODE_TITLES),
        rows=rows,
        rounds=rounds,
        scoring=None if scoring is None else word(scoring),
    )
    return chosen if clock is None else with_time_control(chosen, read_time_control(clock))
