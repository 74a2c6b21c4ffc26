"""The tables, and the steps that bring an older database up to them."""

from collections.abc import Mapping

from logik_protocol.names import search_name
from logik_protocol.translation import _
from logik_server.config.errors import CannotStart
from logik_server.store.database import Transaction
from logik_server.store.match_log import decode_setup

_NAMES_AT_ONCE = 5000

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

# A node of 1.0.0 that was frozen through the upgrade does not find `heartbeat`, and so refuses every move.
_FORMAT_2 = """
ALTER TABLE heartbeat RENAME TO play_time;

CREATE TABLE admission (closed BOOLEAN NOT NULL);
INSERT INTO admission VALUES (FALSE);
ALTER TABLE players ADD COLUMN muted BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX players_muted ON players (key) WHERE muted;
CREATE INDEX players_banned ON players (key) WHERE banned;
ALTER TABLE players ADD COLUMN search_name TEXT;
CREATE INDEX players_named ON players (search_name, key);

ALTER TABLE matches ADD COLUMN reserved_for BIGINT;
CREATE INDEX matches_reserved ON matches (reserved_for, key) WHERE reserved_for IS NOT NULL AND status = 'open';
DROP INDEX matches_listed;
CREATE INDEX matches_listed ON matches (status, key) WHERE NOT private AND status <> 'over' AND reserved_for IS NULL;

ALTER TABLE seats ADD COLUMN shown_to INTEGER;
ALTER TABLE seats ADD COLUMN opponent BIGINT;
ALTER TABLE seats ADD COLUMN repeated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE seats
SET shown_to = (SELECT CASE WHEN NOT started THEN 0 WHEN private THEN 1 ELSE 2 END FROM matches WHERE key = match),
    opponent = (SELECT other.player FROM seats AS other WHERE other.match = seats.match AND other.seat <> seats.seat)
WHERE ended_at IS NOT NULL;
DROP INDEX seats_of_player;
CREATE INDEX seats_of_player ON seats (player, ended_at, match, shown_to);
CREATE INDEX seats_against ON seats (player, opponent, ended_at, match, shown_to) WHERE opponent IS NOT NULL;
CREATE INDEX seats_offering ON seats (opponent, ended_at) WHERE offers_rematch;

CREATE TABLE versus (
    player BIGINT NOT NULL,
    opponent BIGINT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (player, opponent)
) {clustered};
INSERT INTO versus
SELECT player, opponent, count(CASE WHEN winner = seat THEN 1 END), count(CASE WHEN winner <> seat THEN 1 END),
    count(CASE WHEN winner IS NULL THEN 1 END)
FROM seats JOIN matches ON key = match
WHERE player > 0 AND opponent IS NOT NULL AND outcome <> 'aborted' GROUP BY player, opponent;

CREATE TABLE rating_log (
    player BIGINT NOT NULL,
    variant TEXT NOT NULL,
    mode TEXT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    match BIGINT NOT NULL,
    rating INTEGER NOT NULL,
    opponent BIGINT NOT NULL,
    PRIMARY KEY (player, variant, mode, ended_at, match)
) {clustered};
INSERT INTO rating_log
SELECT player, variant, mode, seats.ended_at, match, rating_after, opponent
FROM seats JOIN matches ON key = match
WHERE rating_after IS NOT NULL AND player IN (SELECT player FROM ratings);

CREATE TABLE blocks (player BIGINT NOT NULL, blocked BIGINT NOT NULL, PRIMARY KEY (player, blocked)) {clustered};

CREATE TABLE chat (
    match BIGINT NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (match, number)
) {clustered};

CREATE TABLE tournaments (
    key {key},
    id TEXT NOT NULL UNIQUE,
    organiser BIGINT NOT NULL REFERENCES players,
    request BYTEA,
    name TEXT NOT NULL,
    plan BYTEA NOT NULL,
    listed BOOLEAN NOT NULL,
    status TEXT NOT NULL,
    cancelled BOOLEAN NOT NULL,
    round INTEGER NOT NULL,
    rounds INTEGER,
    version BIGINT NOT NULL,
    due_at DOUBLE PRECISION,
    created_at DOUBLE PRECISION NOT NULL,
    ended_at DOUBLE PRECISION,
    waited BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX tournaments_organised ON tournaments (organiser, request);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_unfinished ON tournaments (key) WHERE listed AND ended_at IS NULL;
CREATE INDEX tournaments_finished ON tournaments (key) WHERE listed AND ended_at IS NOT NULL;

CREATE TABLE entrants (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    player BIGINT NOT NULL REFERENCES players,
    number INTEGER NOT NULL,
    attendance TEXT NOT NULL,
    late BOOLEAN NOT NULL,
    PRIMARY KEY (tournament, player)
) {clustered};
CREATE INDEX entrants_of_player ON entrants (player, tournament);

CREATE TABLE pairings (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    white BIGINT NOT NULL,
    black BIGINT,
    match TEXT UNIQUE,
    award TEXT,
    forfeit BOOLEAN NOT NULL,
    corrected BOOLEAN NOT NULL,
    PRIMARY KEY (tournament, round, number)
) {clustered};

ALTER TABLE queue ADD COLUMN last_opponent BIGINT;
CREATE TABLE connected (player BIGINT NOT NULL, node TEXT NOT NULL, PRIMARY KEY (player, node)) {clustered};
CREATE TABLE mail (key {key}, node TEXT NOT NULL, player BIGINT NOT NULL, news BYTEA NOT NULL);
CREATE INDEX mail_of_node ON mail (node, key)
"""

# A node of 1.1.0 that was frozen through the upgrade finds neither `resumed` nor `pairings`. So it refuses every move,
# and cannot take a tournament's play time for the time of day. It would take a missing token for a reason to make a
# new player, so `players.token` stays, though nothing reads it. Each running match comes up at once, so that its
# warning is worked out.
_FORMAT_3 = """
CREATE TABLE new_play_time (
    wall DOUBLE PRECISION NOT NULL,
    play DOUBLE PRECISION NOT NULL,
    resumed_at DOUBLE PRECISION NOT NULL
);
INSERT INTO new_play_time SELECT wall, play, resumed FROM play_time;
DROP TABLE play_time;
ALTER TABLE new_play_time RENAME TO play_time;
ALTER TABLE pairings RENAME TO games;

DROP TABLE audiences;
DROP TABLE connected;
DROP TABLE mail;
DROP INDEX players_changed;
CREATE TABLE follows (
    topic TEXT NOT NULL,
    node TEXT NOT NULL,
    seats INTEGER NOT NULL,
    spectators INTEGER NOT NULL,
    PRIMARY KEY (topic, node)
) {clustered};
CREATE TABLE outbox (key {key}, node TEXT NOT NULL, news BYTEA NOT NULL);
CREATE INDEX outbox_of_node ON outbox (node, key);
UPDATE tallies SET player = -1000 WHERE player = 0;

ALTER TABLE matches ADD COLUMN short_clock BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE queue ADD COLUMN short_clock BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE matches ADD COLUMN withheld BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE matches SET withheld = TRUE WHERE reserved_for IS NOT NULL AND status = 'open' AND EXISTS (
    SELECT 1 FROM seats JOIN blocks ON blocked = seats.player WHERE match = key AND blocks.player = reserved_for
);
ALTER TABLE seats ADD COLUMN offer_withheld BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE chat ADD COLUMN withheld BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE chat SET withheld = TRUE WHERE (match, seat) IN (
    SELECT speaker.match, speaker.seat FROM blocks JOIN seats AS speaker ON speaker.player = blocked
    JOIN seats AS hearer ON hearer.match = speaker.match AND hearer.player = blocks.player
);

DELETE FROM versus WHERE player IN {erased} OR opponent IN {erased};
UPDATE seats SET request = NULL, rating_before = NULL, rating_after = NULL, provisional = NULL WHERE player IN {erased};
UPDATE tournaments SET request = NULL WHERE organiser IN {erased};

ALTER TABLE tournaments ADD COLUMN cause TEXT;
ALTER TABLE tournaments ADD COLUMN cut_short BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournaments ADD COLUMN ranked_as_1_1 BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournaments ADD COLUMN address TEXT;
ALTER TABLE tournaments ADD COLUMN stride INTEGER NOT NULL DEFAULT 1;
UPDATE tournaments SET ranked_as_1_1 = TRUE WHERE status = 'over';
UPDATE tournaments SET stride = 2 WHERE round > 0;
UPDATE tournaments SET due_at = (
    SELECT play + due_at - CASE WHEN wall > created_at THEN wall ELSE created_at END FROM play_time
) WHERE due_at IS NOT NULL;
DELETE FROM entrants WHERE attendance = 'left' AND tournament IN (SELECT key FROM tournaments WHERE status <> 'over')
AND NOT EXISTS (SELECT 1 FROM games WHERE games.tournament = entrants.tournament AND player IN (white, black));

CREATE TABLE devices (
    device BYTEA PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players,
    label TEXT NOT NULL,
    shared BOOLEAN NOT NULL DEFAULT FALSE,
    last_seen DOUBLE PRECISION,
    request BYTEA,
    salt TEXT
) {clustered};
INSERT INTO devices (device, player, label, shared, last_seen)
SELECT token, key, '', TRUE, coalesce((SELECT max(ended_at) FROM seats WHERE player = key), created_at)
FROM players WHERE token IS NOT NULL;
CREATE INDEX devices_of_player ON devices (player);
CREATE UNIQUE INDEX devices_requested ON devices (request) WHERE request IS NOT NULL;
CREATE TABLE codes (
    code BYTEA PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players,
    maker BYTEA NOT NULL,
    expires_at DOUBLE PRECISION
) {clustered};
CREATE INDEX codes_of_player ON codes (player);
CREATE TABLE subscriptions (
    id BYTEA PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players,
    device BYTEA NOT NULL,
    endpoint TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT NOT NULL,
    renewed_at DOUBLE PRECISION NOT NULL,
    not_before DOUBLE PRECISION NOT NULL DEFAULT 0
);
CREATE INDEX subscriptions_of_player ON subscriptions (player);
CREATE TABLE site (id INTEGER PRIMARY KEY, url TEXT NOT NULL, push_key TEXT, push_secret TEXT, time_zone TEXT);
INSERT INTO site (id, url) VALUES (0, 'http://127.0.0.1:8765');

UPDATE matches SET due_at = (SELECT play FROM play_time) WHERE started AND due_at > (SELECT play FROM play_time);

ALTER TABLE seats ADD COLUMN missed BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX seats_missed ON seats (player, ended_at) WHERE missed;

INSERT INTO players (key, name, bot, created_at)
VALUES (-4, 'Level 1 bot', TRUE, 0), (-5, 'Level 2 bot', TRUE, 0), (-6, 'Level 4 bot', TRUE, 0),
    (-7, 'Level 5 bot', TRUE, 0), (-8, 'Level 6 bot', TRUE, 0);
ALTER TABLE seats ADD COLUMN skill DOUBLE PRECISION;
CREATE TABLE daily_codes (day TEXT PRIMARY KEY, code TEXT NOT NULL);
CREATE TABLE daily_results (
    player BIGINT NOT NULL,
    day TEXT NOT NULL,
    cracked_in INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) {clustered};
CREATE INDEX daily_results_of_day ON daily_results (day, player, cracked_in);

ALTER TABLE players ADD COLUMN name_locked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN last_seen_at DOUBLE PRECISION;
CREATE TABLE acts (
    key {key},
    at DOUBLE PRECISION NOT NULL,
    act TEXT NOT NULL,
    player BIGINT,
    detail TEXT NOT NULL,
    expires_at DOUBLE PRECISION
);
CREATE INDEX acts_on_player ON acts (player, key);
CREATE INDEX acts_expiring ON acts (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE reports (
    key {key},
    reporter BIGINT NOT NULL,
    player BIGINT,
    name TEXT,
    match TEXT,
    note TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION
);
CREATE INDEX reports_open ON reports (reporter, key) WHERE closed_at IS NULL;
CREATE TABLE evidence (
    report BIGINT NOT NULL,
    number INTEGER NOT NULL,
    speaker BIGINT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (report, number)
) {clustered}
""".replace("{erased}", "(SELECT key FROM players WHERE key > 0 AND token IS NULL)")

MIGRATIONS = _TABLES, _FORMAT_2, _FORMAT_3
"""Step n takes a database from format n to n + 1. A released step never changes."""

VERSION = len(MIGRATIONS)

LASTING_TABLES = {
    "players": ("key",),
    "devices": ("device",),
    "codes": ("code",),
    "subscriptions": ("id",),
    "site": ("id",),
    "matches": ("key",),
    "log": ("match", "seq"),
    "seats": ("match", "seat"),
    "ratings": ("player", "variant", "mode"),
    "tallies": ("player", "variant", "mode", "against_bot", "what"),
    "versus": ("player", "opponent"),
    "rating_log": ("player", "variant", "mode", "ended_at", "match"),
    "daily_codes": ("day",),
    "daily_results": ("player", "day"),
    "blocks": ("player", "blocked"),
    "chat": ("match", "number"),
    "tournaments": ("key",),
    "entrants": ("tournament", "player"),
    "games": ("tournament", "round", "number"),
    "acts": ("key",),
    "reports": ("key",),
    "evidence": ("report", "number"),
}
"""The tables that `logik transfer` copies, with their primary keys. Of the others, it copies the single
rows of `play_time` and `admission`. The rest are about connections."""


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
    return CannotStart(f"There is no Logik database at {name}. Name yours with --db.")


def older_server(name: str) -> CannotStart:
    return CannotStart(_("An older Logik is using {database}. Stop it first, and then try again.", database=name))


async def longest_lease(tx: Transaction) -> float:
    """The seconds until every server on a shared store will have had to show that it is alive."""
    ((expires_at,),) = await tx.run("SELECT coalesce(max(expires_at), 0) FROM nodes")
    return max(float(expires_at) - await tx.now(), 0)


async def migrate(tx: Transaction, name: str, version: int, dialect: Mapping[str, str]) -> None:
    """`dialect` spells the few things that SQL databases disagree on. The caller records the new version."""
    if version and await longest_lease(tx):
        raise older_server(name)
    for step in MIGRATIONS[version:]:
        for statement in step.format_map(dialect).split(";"):
            await tx.run(statement)
    await _fill_search_names(tx)
    await _mark_short_clocks(tx)


async def _fill_search_names(tx: Transaction) -> None:
    """SQL cannot work them out. They go in batches, since PostgreSQL ends a transaction that falls silent."""
    named = await tx.run("SELECT key, name FROM players WHERE token IS NOT NULL")
    for start in range(0, len(named), _NAMES_AT_ONCE):
        filled = [(search_name(name), key) for key, name in named[start : start + _NAMES_AT_ONCE]]
        await tx.each("UPDATE players SET search_name = ? WHERE key = ?", filled)


async def _mark_short_clocks(tx: Transaction) -> None:
    """Only an unfinished match needs it. SQL cannot read a match's setup."""
    unfinished = await tx.run("SELECT key, setup FROM matches WHERE due_at IS NOT NULL")
    short = [(key,) for key, setup in unfinished if decode_setup(setup).terms.time_control.is_one_sitting]
    await tx.each("UPDATE matches SET short_clock = TRUE WHERE key = ?", short)
