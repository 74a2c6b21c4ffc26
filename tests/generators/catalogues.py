"""Brings the catalogues up to date with the source: `python -m tests.generators.catalogues [NEW_LANGUAGE]`.

It adds the messages that are new, drops those that are gone, and lists those that still want a translation.
"""

import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import generate_po

from logik_protocol import languages
from logik_web.catalogues import TERMINAL_ONLY

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "protocol" / "logik_protocol" / "catalogues"
_HEADER = r"""msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"
"""

MARKERS = DEFAULT_KEYWORDS | {"NC_": DEFAULT_KEYWORDS["pgettext"]}
_TERMINAL = "client/logik_terminal/", "client/logik_client/", "client/logik_console/"


@cache
def marked():
    """Each message for players, in the order of the files, with the places that say it."""
    found = Catalog()
    sources = [*ROOT.glob("*/logik_*/**/*.py"), *ROOT.glob("client/logik_web/static/**/*.js")]
    for path in sorted(sources):
        name = path.relative_to(ROOT).as_posix()
        if "node_modules" in name:
            continue
        method = "python" if path.suffix == ".py" else "javascript"
        for line, message, comments, context in extract_from_file(method, path, MARKERS, ["Translators:"]):
            known = found.get(message, context)
            # A catalogue has one entry for a singular, whatever its plural.
            assert known is None or known.id == message, f"{name}:{line} clashes with {known.locations}"
            found.add(message, locations=[(name, line)], auto_comments=comments, context=context)
    for message in found:
        if message.id and all(name.startswith(_TERMINAL) for name, _line in message.locations):
            message.auto_comments.append(TERMINAL_ONLY)
    return found


def is_translated(message):
    return all(message.string) if message.pluralizable else bool(message.string)


def update(language):
    """Gives the messages that want a translation. The file is sorted and has no line numbers, so it seldom changes."""
    path = FOLDER / f"{language}.po"
    if not path.exists():
        path.write_text(_HEADER.format(language=language, plurals=Catalog(language).plural_forms), "utf-8")
    known = languages.catalogue_of(language)
    fresh = Catalog(language)
    fresh.mime_headers = known.mime_headers
    for message in filter(lambda each: each.id, marked()):
        old = known.get(message.id, message.context)
        blank = ("",) * known.num_plurals if message.pluralizable else ""
        string = old.string if old and old.id == message.id else blank
        fresh.add(message.id, string, message.locations, (), message.auto_comments, context=message.context)
    header = path.read_text("utf-8").partition("\n\n")[0].strip()
    body = "".join(generate_po(fresh, width=0, no_location=True, omit_header=True, sort_by="message"))
    path.write_text(f"{header}\n\n{body.strip()}\n", "utf-8")
    return [message for message in fresh if message.id and not is_translated(message)]


if __name__ == "__main__":
    for code in sys.argv[1:] or languages.available()[1:]:
        for wanting in update(code):
            print(f"{code}: {wanting.id!r} ({', '.join(f'{name}:{line}' for name, line in wanting.locations)})")
