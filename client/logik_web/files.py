"""Every file that a browser may ask for, by its path inside `static/`. No part of a request ever names one on disk."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from posixpath import dirname, join, normpath

from logik_protocol import languages
from logik_web.catalogues import catalogue_json
from logik_web.tables import tables_json

_PACKAGE = files("logik_web")
_SERVED = ".css", ".js", ".png", ".svg", ".webmanifest"
_CATALOGUES = {f"catalogues/{code}.json": code for code in languages.available()[1:]}
_STYLE_IMPORT = re.compile(rb'^@import "\./(.+)";\r?$', re.MULTILINE)
_JSDOC = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_MODULE_IMPORT = re.compile(rb'^(?:import|export) (?:[^;]*? from )?"(\.[^"]+)";\r?$', re.MULTILINE)


@cache
def page() -> str:
    """With fields for `str.format`."""
    return (_PACKAGE / "static" / "index.html").read_text("utf-8")


@cache
def boot_script() -> str:
    """The one script that is written into the page."""
    return (_PACKAGE / "static" / "boot.js").read_text("utf-8")


def read(path: str) -> bytes | None:
    return catalogue_json(_CATALOGUES[path]) if path in _CATALOGUES else _bodies().get(path)


@cache
def version() -> str:
    """It changes whenever a file does. A catalogue is slow to make, so what it is made from is hashed instead."""
    sources = [(_PACKAGE / "catalogues.py").read_bytes(), *map(languages.source_of, _CATALOGUES.values())]
    return sha256(repr([sorted(_bodies().items()), sources]).encode()).hexdigest()[:12]


def modules_needed_by(first: str) -> list[str]:
    """That one, and all that must be loaded before it runs."""
    needed = [first]
    for module in needed:
        for relative in _MODULE_IMPORT.findall(_bodies()[module]):
            imported = normpath(join(dirname(module), relative.decode()))
            if imported not in needed:
                needed.append(imported)
    return needed


@cache
def _bodies() -> dict[str, bytes]:
    """The style sheets go out as one, since each request costs a slow phone more than its bytes do."""
    found = dict(_walk(_PACKAGE / "static", ""))
    styles = _STYLE_IMPORT.sub(lambda line: found[line[1].decode()], found["styles.css"])
    scripts = {path: _without_jsdoc(body) for path, body in found.items() if path.endswith(".js")}
    return {**found, **scripts, "styles.css": styles, "tables.json": tables_json()}


def _without_jsdoc(script: bytes) -> bytes:
    """No browser reads the types, which weigh on a first visit. Each line keeps its number, for tracebacks."""
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{path}{entry.name}/")
        elif entry.name.endswith(_SERVED):
            yield path + entry.name, entry.read_bytes()
