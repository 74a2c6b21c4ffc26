"""The tables, and the steps that bring an older database up to them."""

from collections.abc import Mapping

from logik_protocol.translation import _
from logik_server.config.errors import CannotStart
from logik_server.store.database import Transaction

_TABLES = """
CREATE TABLE heartbeat (
    wall DOUBLE PRECISION NOT NULL,
    play DOUBLE PRECISION NOT NULL,
    resumed DOUBLE PRECISION NOT NULL
);
INSERT INTO heartbeat VALUES (0, 0, 0);

CREATE TABLE players (
    key {key},
    token BYTEA UNIQUE,
    name TEXT NOT NULL,
    bot BOOLEAN NOT NULL,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    created_at DOUBLE PRECISION NOT NULL,
    changed BIGINT
);
CREATE INDEX players_changed ON players (changed) WHERE changed IS NOT NULL;
INSERT INTO players (key, name, bot, created_at)
VALUES (-1, 'Easy bot', TRUE, 0), (-2, 'Medium bot', TRUE, 0), (-3, 'Hard bot', TRUE, 0);

CREATE TABLE matches (
    key {key},
    id TEXT NOT NULL UNIQUE,
    setup BYTEA NOT NULL,
    variant TEXT NOT NULL,
    mode TEXT NOT NULL,
    private BOOLEAN NOT NULL,
    status TEXT NOT NULL,
    started BOOLEAN NOT NULL,
    due_at DOUBLE PRECISION,
    created_at DOUBLE PRECISION NOT NULL,
    ended_at DOUBLE PRECISION,
    outcome TEXT,
    winner INTEGER,
    reason TEXT,
    rematch TEXT
);
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_listed ON matches (status, key) WHERE NOT private AND status <> 'over';
CREATE INDEX matches_recent ON matches (ended_at, key) WHERE NOT private AND status = 'over' AND started;

CREATE TABLE log (
    match BIGINT NOT NULL,
    seq INTEGER NOT NULL,
    facts BYTEA NOT NULL,
    PRIMARY KEY (match, seq)
) {clustered};

CREATE TABLE seats (
    match BIGINT NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    player BIGINT NOT NULL REFERENCES players,
    request BYTEA,
    ended_at DOUBLE PRECISION,
    rating_before INTEGER,
    rating_after INTEGER,
    provisional BOOLEAN,
    offers_rematch BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (match, seat)
) {clustered};
CREATE INDEX seats_of_player ON seats (player, ended_at, match);
CREATE UNIQUE INDEX seats_requested ON seats (player, request) WHERE request IS NOT NULL;

CREATE TABLE ratings (
    player BIGINT NOT NULL REFERENCES players,
    variant TEXT NOT NULL,
    mode TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    rating INTEGER NOT NULL,
    provisional BOOLEAN NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (player, variant, mode)
) {clustered};
CREATE INDEX ratings_ranked ON ratings (variant, mode, provisional, rating DESC, player);

CREATE TABLE tallies (
    player BIGINT NOT NULL,
    variant TEXT NOT NULL,
    mode TEXT NOT NULL,
    against_bot BOOLEAN NOT NULL,
    what TEXT NOT NULL,
    count BIGINT NOT NULL,
    PRIMARY KEY (player, variant, mode, against_bot, what)
) {clustered};

CREATE TABLE nodes (id TEXT PRIMARY KEY, expires_at DOUBLE PRECISION NOT NULL);

CREATE TABLE audiences (
    match BIGINT NOT NULL,
    node TEXT NOT NULL,
    seats INTEGER NOT NULL,
    spectators INTEGER NOT NULL,
    PRIMARY KEY (match, node)
) {clustered};

CREATE TABLE queue (
    player BIGINT PRIMARY KEY REFERENCES players,
    ticket TEXT NOT NULL UNIQUE,
    node TEXT NOT NULL,
    terms TEXT NOT NULL,
    variant TEXT NOT NULL,
    mode TEXT NOT NULL,
    bot BOOLEAN NOT NULL,
    request BYTEA NOT NULL,
    since DOUBLE PRECISION NOT NULL
);
CREATE INDEX queue_pools ON queue (terms, bot, since)
"""

_FORMAT_2 = """
CREATE TABLE admission (closed BOOLEAN NOT NULL);
INSERT INTO admission VALUES (FALSE);
ALTER TABLE players ADD COLUMN muted BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX players_muted ON players (key) WHERE muted;
ALTER TABLE seats ADD COLUMN shown_to INTEGER;
UPDATE seats
SET shown_to = (SELECT CASE WHEN NOT started THEN 0 WHEN private THEN 1 ELSE 2 END FROM matches WHERE key = match)
WHERE ended_at IS NOT NULL;
DROP INDEX seats_of_player;
CREATE INDEX seats_of_player ON seats (player, ended_at, match, shown_to);
CREATE INDEX players_banned ON players (key) WHERE banned
"""

MIGRATIONS = _TABLES, _FORMAT_2
"""Step n takes a database from format n to n + 1. A released step never changes."""

VERSION = len(MIGRATIONS)

LASTING_TABLES = {
    "players": ("key",),
    "matches": ("key",),
    "log": ("match", "seq"),
    "seats": ("match", "seat"),
    "ratings": ("player", "variant", "mode"),
    "tallies": ("player", "variant", "mode", "against_bot", "what"),
}
"""The tables that `logik transfer` copies, with their primary keys. Of the others, it copies the single
rows of `heartbeat` and `admission`. The rest are about connections."""


def check_version(name: str, version: int) -> None:
    if version > VERSION:
        raise CannotStart(
            _(
                "{name} was written by a newer Logik (format {found}; this one reads up to {known}). Upgrade Logik.",
                name=name,
                found=version,
                known=VERSION,
            )
        )


def no_database(name: str) -> CannotStart:
    return CannotStart(_("There is no Logik database at {database}. Name yours with --db.", database=name))


def older_server(name: str) -> CannotStart:
    return CannotStart(
        _("An older Logik server is using {database}. Restart it, so that it is upgraded too.", database=name)
    )


async def check_visit(tx: Transaction, name: str, version: int) -> None:
    """A host's command never makes the tables, nor changes them under a server that knows only the old ones."""
    if version == 0:
        raise no_database(name)
    if version < VERSION and await tx.run("SELECT 1 FROM nodes WHERE expires_at > ?", await tx.now()):
        raise older_server(name)


async def migrate(tx: Transaction, version: int, dialect: Mapping[str, str]) -> None:
    """`dialect` spells the few things that SQL databases disagree on. The caller records the new version."""
    for step in MIGRATIONS[version:]:
        for statement in step.format_map(dialect).split(";"):
            await tx.run(statement)
