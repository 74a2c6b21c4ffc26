"""The browser client's files, as a fixed table: no part of a request ever names a path on disk."""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from logik_web.tables import tables_json

_MATCH = re.compile(r"/m/[^/]+/?")
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}


class StaticFile(NamedTuple):
    body: bytes
    content_type: str
    etag: str


def find(path: str) -> StaticFile | None:
    if path in ("/", "/tv", "/tv/") or _MATCH.fullmatch(path):
        return _index(depth=path.count("/") - 1)
    return _static().get(path)


@cache
def _index(depth: int) -> StaticFile:
    """It finds its files by a relative address, since only the browser knows a proxy's path prefix."""
    source = (_folder() / "index.html").read_bytes()
    return _file(source.replace(b'="./', b'="./' + b"../" * depth), "html")


@cache
def _static() -> dict[str, StaticFile]:
    return {**dict(_walk(_folder(), "/static")), "/static/tables.json": _file(tables_json(), "json")}


def _folder() -> Traversable:
    return files("logik_web") / "static"


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, StaticFile]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif (kind := entry.name.rpartition(".")[2]) in ("css", "js", "png", "svg", "webmanifest"):
            yield f"{path}/{entry.name}", _file(entry.read_bytes(), kind)


def _file(body: bytes, kind: str) -> StaticFile:
    return StaticFile(body, _TYPES[kind], f'"{sha256(body).hexdigest()[:20]}"')
