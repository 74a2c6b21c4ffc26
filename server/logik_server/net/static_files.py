"""The browser client over HTTP.

The page is checked on every visit, and names its files under `/static-VERSION/`. Those never change, so a browser keeps
them for good, and an upgrade cannot leave it with a stale one. The same files are under `/static/`, checked each time.
"""

import gzip
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from typing import NamedTuple

from logik_protocol.translation import ENGLISH
from logik_server.net.previews import Preview
from logik_web import files

BOOT_SCRIPT_HASH = f"sha256-{b64encode(sha256(files.boot_script().encode()).digest()).decode()}"
"""By which the content security policy allows that script, and no other that is written into a page."""

_SERVICE_WORKER = "/service-worker.js"  # Its folder is its scope, and its address must outlast a release.
_NEEDED_TO_PLAY = (
    "match-page.js",
    "lobby/new-match-screen.js",
    "lobby/daily.js",
    "inbox/dialog.js",
    "ui/rules.js",
    "account/menu.js",
)
_SCREENS = {
    "/": "lobby/screen.js",
    "/tv/?": "tv/screen.js",
    "/m/[^/]+/?": "match-page.js",
    "/p/[^/]+/?": "results/profile.js",
    "/t/[^/]+/?": "tournament/screen.js",
    "/t/[^/]+/tv/?": "tv/tournament.js",
}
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
    gzipped: bytes
    content_type: str
    digest: str
    is_versioned: bool = False


_prepared: dict[str, StaticFile] = {}


def screen_at(path: str) -> str | None:
    """The module that draws it."""
    return next((module for pattern, module in _SCREENS.items() if re.fullmatch(pattern, path)), None)


def page(path: str, screen: str, language: str, preview: Preview) -> StaticFile:
    """The one page of every screen. Its addresses are relative, since only the browser knows a proxy's path prefix."""
    root = "./" + "../" * (path.count("/") - 1)
    static = f"{root}static-{files.version()}"
    data = ["tables.json"] if language == ENGLISH else [f"catalogues/{language}.json", "tables.json"]
    preloads = [f'<link rel="preload" href="{static}/{name}" as="fetch" crossorigin>' for name in data]
    preloads += [f'<link rel="modulepreload" href="{static}/{module}">' for module in _modules_of(screen)]
    needed_to_play = {module for each in _NEEDED_TO_PLAY for module in _modules_of(each)}
    text = files.page().format(
        title=escape(preview.title),
        description=escape(preview.description),
        root=root,
        static=static,
        boot=files.boot_script(),
        needed_to_play=" ".join(sorted(needed_to_play.difference(_modules_of(screen)))),
        preloads="\n    ".join(preloads),
    )
    return _prepare(text.encode(), "html")


def find(path: str) -> StaticFile | None:
    if path == _SERVICE_WORKER:
        path = f"/static{path}"
    folder, _slash, name = path.removeprefix("/").partition("/")
    if folder not in ("static", f"static-{files.version()}"):
        return None
    if name not in _prepared:
        body = files.read(name)
        if body is None:
            return None
        _prepared[name] = _prepare(body, name.rpartition(".")[2])
    return _prepared[name]._replace(is_versioned=folder != "static")


@cache
def _modules_of(screen: str) -> list[str]:
    """In the order of need. Those that say hello come first, so that the screen's own arrive during the answer."""
    stages = map(files.modules_needed_by, ("main.js", screen, "every-screen.js"))
    return list(dict.fromkeys(module for stage in stages for module in stage))


def _prepare(body: bytes, kind: str) -> StaticFile:
    return StaticFile(body, gzip.compress(body, mtime=0), _TYPES[kind], sha256(body).hexdigest()[:20])
