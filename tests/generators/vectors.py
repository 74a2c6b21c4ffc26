"""Writes vectors.json, Python's answers to all that the browser also works out: `python -m tests.generators.vectors`.

`twins.test.mjs` puts the same questions to the JavaScript. Most start from matches played at random, and alter one
value in them. An alteration is a path into a message and what to put there.
"""

import json
from itertools import product
from pathlib import Path
from random import Random

import msgspec

from logik_protocol import analysis, analysis_words, codec, concepts, endings, lesson, sharing, validation, view
from logik_protocol.audit import audit_step
from logik_protocol.commitment import commit
from logik_protocol.entry.turns import place_in
from logik_protocol.errors import Refusal
from logik_protocol.hints import Hint, score
from logik_protocol.judge import breaker_of, forfeit, judge, makers, round_over
from logik_protocol.messages import events, lists, notices, replies, tournaments
from logik_protocol.messages.state import (
    Board,
    ChatLine,
    LadderChange,
    Player,
    Rating,
    RatingChange,
    Result,
    Row,
    State,
)
from logik_protocol.pegs import check_code, check_guess, random_code
from logik_protocol.settings import Settings, resolve, rules_for
from logik_protocol.variants import VARIANTS, Rules
from logik_terminal.text.durations import write_bank, write_duration
from logik_web.tables import tables_json
from tests.generators import entry_vectors

PATH = Path(__file__).parents[1] / "browser" / "game" / "vectors.json"

MISSING = "(missing)"
TWICE = "(twice)"
ODD_VALUES = {
    "number": [-1, 0, 1, 2, 6, 8, 11, 31, 99, 257, 513, 10**6, 10**7, 10**12, 1.5, "1", True, None],
    "text": [
        "",
        "x" * 33,
        "x" * 65,
        "😀" * 32,
        "x" * 201,
        "x" * 501,
        "a\u202e",
        "a\n",
        "a\u200d",
        "solo",
        "mastermind",
        1,
        None,
    ],
    "other": [{}, [], 0, None],
}
PLAYERS = Player("1", "Ada", tag="p2zn", rating=Rating(1500, True)), Player("-1", "easy bot", True, "EASY")
ROW = analysis.RowAnalysis(
    (0, 1, 2), 1, 1, 60, 9, True, (1,), 2.5, 2.6, (1, 2, 3), -0.5, False, "points", 7, 0.2, -3, -1
)
SETTINGS = (
    Settings(variant="codebreaker-easy", rows=2),
    Settings(variant="mastermind-advanced", rows=2),
    Settings(variant="codebreaker-easy", mode="solo", rows=3),
    Settings(variant="codebreaker-easy", mode="alternating", rows=2),
    Settings(variant="codebreaker-easy", mode="alternating", rows=2, rounds=4, scoring="total"),
    Settings(variant="codebreaker-easy", mode="alternating", rows=3, rounds=4),
)


def vectors():
    random = Random(13)
    matches = [RandomMatch(random, settings) for settings in SETTINGS[:4]]
    matches.append(RandomMatch(random, SETTINGS[0], resign_in_turn=2))
    matches.append(RandomMatch(random, SETTINGS[0], resign_in_turn=1))
    banked = RandomMatch(random, Settings(variant="codebreaker-easy", rows=2, bank=180, increment=2))
    matches.append(banked)
    return {
        "tables": json.loads(tables_json()),
        "oddValues": ODD_VALUES,
        "concepts": {"WEAKEST_LEVEL": min(concepts.Level), "BANNED": concepts.Cause.BANNED}
        | {
            name: {member.name: member.value for member in getattr(concepts, name)}
            for name in (
                "Mode",
                "Scoring",
                "Status",
                "Outcome",
                "Reason",
                "Format",
                "Attendance",
                "Award",
            )
        },
        "serversBots": [[tag, Player("1", "a", tag=tag).is_servers_bot] for tag in ("EASY", "k3v7", "2345", "", "Ab")],
        "sittings": list(sittings()),
        "endings": list(match_endings(matches)),
        "durations": [[each, write_duration(each)] for each in (0, 0.2, 59.5, 61, 3600, 3601, 3660, 86460, 1209599)],
        "banks": [[*each, write_bank(*each)] for each in product((15, 20, 90, 180, 10800, 10815), (0, 180, 181))],
        "dailyLines": list(daily_lines(matches)),
        "commitments": list(commitments(random)),
        "percentages": list(percentages(Random(15))),
        "remarks": list(remarks()),
        "betters": list(betters()),
        "hints": list(hints(random)),
        "explanations": [
            [black, white, lesson.explain(Hint(black, white), 4)] for black in range(5) for white in range(5 - black)
        ],
        "tips": [[mode, turn, lesson.tip(mode, turn)] for mode, tips in lesson.TIPS.items() for turn in (*tips, 9)],
        "entries": list(entry_vectors.entries()),
        "rowsInChat": list(entry_vectors.chats()),
        "places": list(places_in([state for match in matches for state in match.states])),
        "objections": list(objections(random)),
        "judgements": list(judgements(random)),
        "states": [state for match in matches for state in match.states],
        "steps": [step for match in matches for step in (None, *match.steps)],
        "chats": list(chats(random)),
        "audits": list(audits(random, matches)),
        "validations": list(validations(matches)),
    }


def text():
    """One case a line, so that a change is easy to read."""
    sections = []
    for name, section in plain(vectors()).items():
        if isinstance(section, list):
            sections.append(f'"{name}": [\n' + ",\n".join(map(_compact, section)) + "\n]")
        else:
            sections.append(f'"{name}": {_compact(section)}')
    return "{\n" + ",\n".join(sections) + "\n}\n"


def plain(value):
    return json.loads(msgspec.json.encode(_in_full(value), enc_hook=str))


def _in_full(value):
    """With the defaults that the wire leaves out, as the page holds a message once it has read it."""
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        return ({"type": tag} if tag else {}) | _in_full(msgspec.structs.asdict(value))
    if isinstance(value, dict):
        return {key: _in_full(each) for key, each in value.items()}
    return [_in_full(each) for each in value] if isinstance(value, list | tuple) else value


def _compact(value):
    return json.dumps(value, separators=(",", ":"))


def sittings():
    for seconds in 1, 3599, 3600:
        for settings in Settings(clock=seconds), Settings(bank=seconds, increment=4000), Settings(clock=None):
            terms = resolve(settings)
            yield terms, terms.time_control.is_one_sitting


def match_endings(matches):
    """The index of a state, what is changed in it, its names, and for each side the ending and its two brief parts."""
    states = [state for match in matches for state in match.states]
    duel, solo, alternating, challenge = (matches[each].states for each in (0, 2, 3, -1))
    causes = [*concepts.REASON_OF.items(), ("claimed", "timeout"), ("constructor", "resigned"), ("", "constructor")]
    outcomes = [
        (duel[-1], "won", 1, (0,)),
        (duel[-1], "draw", None, (0, 1)),
        (solo[-1], "lost", None, (0,)),
        *((duel[2], "aborted", None, seats) for seats in ((), (1,), (0, 1))),
        *((state, "aborted", None, (1,)) for state in (duel[1], challenge[1])),
    ]
    cases = [
        (state, {"result": Result(outcome, winner, reason, (), forfeited, cause)})
        for (state, outcome, winner, forfeited), (cause, reason) in product(outcomes, causes)
        if reason != "score"
    ]
    for scoring, lengths in product(("best", "total"), ((1, 1, 1, 1), (1, 2, 2, 2), (1, 1, 2, 1))):
        terms = msgspec.structs.replace(alternating[-1].settings, rounds=4, scoring=scoring)
        boards = [
            Board(round, 1 - round % 2, round % 2, "", None, None, None, (Row((0,), 1, 0),) * length)
            for round, length in enumerate(lengths, 1)
        ]
        cases.append((alternating[-1], {"settings": terms, "boards": boards, "result": judge(terms, boards)}))
    for state, changes in cases:
        result = changes["result"]
        names = ["Ada", "{name}"][: len(state.players)]
        sides = []
        for seat in None, *range(len(names)):
            words = endings.ending_in_words(msgspec.structs.replace(state, seat=seat, **changes), result, names)
            sides.append([seat, words, endings.brief_verdict(result, seat, names), endings.brief_cause(result, names)])
        yield states.index(state), changes, names, sides


def daily_lines(matches):
    """Cracked, not cracked, and given up before a row."""
    solo = next(match.states[-1] for match in matches if match.states[-1].settings.mode == "solo")
    rows = [Row((0, 1, 2), black, white) for black, white in ((0, 0), (0, 3), (1, 1), (3, 0))]
    for count in 4, 3, 0:
        board = msgspec.structs.replace(solo.boards[0], rows=tuple(rows[:count]))
        state = msgspec.structs.replace(solo, daily="2027-03-14", boards=(board,))
        yield state, sharing.daily_lines(state)


def commitments(random):
    """The salts take the text across each boundary of SHA-256's padding."""
    for salt in "", "жълт", *("x" * length for length in (*range(44, 58), *range(108, 122))):
        code = random_code(VARIANTS["mastermind-advanced"], random)
        yield salt, code, commit(salt, code)


def percentages(random):
    """Ties, certainties and slivers, and then any."""
    wins = [(1, 0), (0, 0), (0.5, 0.5), (0.375, 0.375), (0.495, 0.495), (0.998, 0.001), (0.001, 0), (0.125, 0.875)]
    for _ in range(40):
        white = round(random.random() ** 3, 3)
        wins.append((white, round(random.uniform(0, 1 - white), 3)))
    for pair in wins:
        chances = analysis.Chances(pair, max(round(1 - sum(pair), 3), 0))
        yield chances, chances.percentages()


def remarks():
    for index, kind in enumerate([*analysis_words.Kind, "future", "constructor"]):
        for names in ["Ada", "{name}"], ["Ada"]:
            remark = analysis.Remark(kind, index % len(names), 2, 3, 32768, 1, 40)
            with_round = index % 3 == 0
            yield remark, names, with_round, analysis_words.remark_in_words(remark, names, with_round=with_round)


def betters():
    cases = [(why, 1) for why in (*analysis_words.Why, "future", None)]
    cases += [(analysis_words.Why.ROWS, rows) for rows in (0.15, 0.25, 0.35, 0.45, 0.75, 0.96, 1.25)]
    for why, rows in cases:
        row = msgspec.structs.replace(ROW, why=why, lost_rows=rows)
        yield row, analysis_words.better_in_words(row, "123")


def hints(random):
    for rules in VARIANTS.values():
        for _ in range(12):
            code = random_code(rules, random)
            guess = random.choices([*code, None, 0], k=rules.pegs)
            yield code, guess, score(code, guess)._asdict()


def places_in(states):
    """Where each seat stands, with the pegs that only it would be shown."""
    for index, state in list(enumerate(states))[::4]:
        for seat in range(state.settings.seats):
            boards = [
                msgspec.structs.replace(board, code=(0, 1, 2), pending=(2, 1, 0) if index % 8 else None)
                for board in state.boards
            ]
            changes = {"seat": seat, "boards": tuple(boards)} if index % 3 else {"seat": seat}
            due = state.prompt if state.prompt and seat in state.prompt.seats else None
            yield index, changes, due, place_in(msgspec.structs.replace(state, **changes), due)


def objections(random):
    """Turn 0 is the code. The last rules are no variant's yet: they limit repeats where an empty slot is a peg.

    The page never meets a row of another length, or a peg that is no colour.
    """
    for rules in *VARIANTS.values(), Rules(4, 6, 10, 1, "peg"), Rules(1, 2, 1, 1, "never"):
        rows = [[None] * rules.pegs, [0] * rules.pegs, random_code(rules, random)]
        for stranger in None, min(rules.colours, 9), 9:
            rows.append([stranger, *random.choices([0, 1, None, stranger], k=rules.pegs - 1)])
            rows.append([*random_code(rules, random)[1:], stranger])
        for row in rows:
            yield rules, row, [[turn, _objection(rules, row, turn)] for turn in (0, 1, rules.rows)]


def _objection(rules, row, turn):
    try:
        check_guess(rules, row, turn) if turn else check_code(rules, row)
    except Refusal as refusal:
        return refusal.message
    return ""


def judgements(random):
    """The boards need not be those of a fair match, since the audit judges whatever a server shows."""
    for settings in SETTINGS * 25:
        terms = resolve(settings)
        boards = []
        for round in range(1, (terms.rounds or 1) + 1):
            for maker in makers(terms, round) or [None]:
                length = random.choice([terms.rows, random.randint(0, terms.rows)])
                rows = tuple(Row((0,), random.randint(0, 1), 0) for _ in range(length))
                boards.append(Board(round, maker, breaker_of(maker), "", None, None, None, rows))
        seats = random.choice([[0], [1], [0, 1]])
        shown = [{"round": board.round, "breaker": board.breaker, "rows": board.rows} for board in boards]
        yield terms, shown, judge(terms, boards), seats, forfeit(terms, boards, seats, "timeout")


class RandomMatch:
    """Each of `steps` is a message and the audit's findings, and leads from one of `states` to the next."""

    def __init__(self, random, settings, resign_in_turn=None):
        self._random = random
        self._terms = resolve(settings)
        self._rules = rules_for(self._terms)
        self._codes = {}
        seats = (None,) * self._terms.seats
        invited = PLAYERS[1] if self._terms.bank else None
        self.states = [State("m", 0, self._terms, self._rules, False, None, seats, (), None, None, invited=invited)]
        self.steps = []
        for seat in range(self._terms.seats):
            self._tell(events.Joined, seat, PLAYERS[seat])
        self._add(notices.Presence("m", (0,), 3))
        self._add(notices.Chatted("m", PLAYERS[0], 0, "hello"))
        for claim_in in 60, None, 12.5:
            self._add(notices.Claimable("m", claim_in))
        for round in range(1, (self._terms.rounds or 1) + 1):
            self._play_round(round, resign_in_turn)
        boards = self.states[-1].boards
        forfeited = (1,) if resign_in_turn else ()
        result = judge(self._terms, boards) or forfeit(self._terms, boards, forfeited, "resigned")
        ratings = (RatingChange(0, 1500, 1510, True),)
        verdict = result.outcome, result.winner, result.reason
        self._tell(events.Ended, *verdict, ratings, forfeited, result.reason, LadderChange(1000, 1040, True, "2"))
        self._add(notices.RematchChanged("m", (0,), "next"))

    def _play_round(self, round, resign_in_turn):
        codes = {maker: random_code(self._rules, self._random) for maker in makers(self._terms, round) or [None]}
        self._tell(events.Prompted, round, 0, makers(self._terms, round), 179.5, self._banks())
        for maker, code in codes.items():
            self._tell(events.CodeSet, round, maker, commit("salt", code), self._banks())
        for turn in range(1, resign_in_turn or self._terms.rows + 1):
            self._tell(events.Prompted, round, turn, tuple(map(breaker_of, codes)), None, self._banks())
            rows = []
            for maker, code in codes.items():
                cracks = turn > 1 and self._random.random() < 0.5
                guess = code if cracks else random_code(self._rules, self._random)
                rows.append(events.SeatRow(breaker_of(maker), guess, *score(code, guess)))
                self._tell(events.Guessed, round, turn, breaker_of(maker), self._banks(), 100 * (turn - 1))
            self._tell(events.Revealed, round, turn, tuple(rows))
            if round_over(self._terms, [board for board in self.states[-1].boards if board.round == round]):
                break
        for maker, code in codes.items():
            self._tell(events.CodeOpened, round, maker, code, "salt")

    def _banks(self):
        return self._terms.bank and (self._random.randint(1, 360) / 2, self._random.randint(1, 360) / 2)

    def _tell(self, kind, *fields):
        self._add(kind("m", self.states[-1].seq + 1, *fields))

    def _add(self, message):
        before = self.states[-1]
        after = view.fold(before, message) if isinstance(message, events.Event) else view.note(before, message)
        self.states.append(after)
        self.steps.append((message, list(audit_step(before, after))))


def chats(random):
    """The chat that was heard, that of a fresh state, and what is kept. A line is its speaker's id and one letter."""
    blank = RandomMatch(random, SETTINGS[0]).states[0]

    def state(lines):
        chat = tuple(ChatLine(Player(speaker, "a"), None, said) for speaker, said in lines.split())
        return msgspec.structs.replace(blank, chat=chat)

    def lines(length):
        return " ".join(random.choice("12") + random.choice("abc") for _ in range(length))

    def written(state):
        return " ".join(line.player.id + line.text for line in state.chat)

    for length in *range(12), 200:
        heard = lines(length)
        fresh = lines(random.randint(0, 6)) + " 3z"
        noted = view.note(state(heard), notices.Chatted("m", Player("3", "a"), None, "z"))
        yield heard, fresh, written(view.renew(state(heard), state(fresh))), written(noted)


def audits(random, matches):
    """Indexes into `states` for before and after, an alteration to each, and the findings."""
    start = 0
    for match in matches:
        states = plain(match.states)
        last = len(states) - 1
        for before in None, last - 3, last // 2:
            for path, value in lies(random, states[last]):
                after = codec.read_push(altered(states[last], path, value))
                faults = list(audit_step(None if before is None else match.states[before], after))
                yield None if before is None else start + before, None, start + last, [path, value], faults
        for index, state in enumerate(states[:-1]):
            if match.steps[index][0].__struct_config__.tag in ("guessed", "revealed"):
                pending = ["boards", len(state["boards"]) - 1, "pending"], [0] * state["rules"]["pegs"]
                faults = list(audit_step(codec.read_push(altered(state, *pending)), match.states[index + 1]))
                yield start + index, pending, start + index + 1, None, faults
        start += len(states)


def lies(random, state):
    pegs = state["rules"]["pegs"]
    index = random.randrange(len(state["boards"]))
    board = ["boards", index]
    yield ["boards"], []
    yield [*board, "commitment"], "0" * 64
    yield [*board, "salt"], None
    yield [*board, "code"], [0] * pegs
    yield [*board, "rows"], []
    if state["boards"][index]["rows"]:
        yield [*board, "rows", 0, "guess"], [None] * pegs
        yield [*board, "rows", 0, "white"], (state["boards"][index]["rows"][0]["white"] + 1) % 2
    yield ["result", "winner"], random.choice([None, 0, 1])
    yield ["result", "outcome"], random.choice(["won", "draw", "aborted"])
    yield ["result", "reason"], random.choice(["score", "timeout", "\u202e" + "😀" * 60])
    yield ["result", "forfeited"], [0]


def validations(matches):
    """A request's type or null, the message, the index of the state that it is about, and its altered copies.

    Each path has the name of a list of odd values. Its verdicts have a 1 for each that is accepted there, and then one
    each for leaving the value out and, in a list, for having it twice.
    """
    duel = matches[0]
    over = duel.states[-1]
    about = len(duel.states) - 1
    running = duel.states[-7]
    future = msgspec.structs.replace(running, settings=msgspec.structs.replace(over.settings, variant="future"))
    news = {type(message): message for message, _ in duel.steps}
    banked = {type(message): message for message, _ in matches[-1].steps}
    of_a_match = "analyse", "count", "review", "suggest"
    samples = [
        *((None, state, None) for state in (running, future, matches[2].states[-1], matches[3].states[-1])),
        *((None, message, about) for message in (over, *news.values())),
        *((None, message, about) for message in banked.values() if getattr(message, "banks", None)),
        (None, matches[-1].states[1], None),
        (None, notices.Paired("m"), None),
        (None, notices.Started("m"), None),
        (None, notices.InboxChanged(), None),
        (None, notices.LobbyChanged("m"), None),
        (None, notices.TournamentChanged("t"), None),
        (None, notices.Announcement("A restart", 900), None),
        (None, notices.PlayerChanged(PLAYERS[0]), None),
        *((request, reply, about if request in of_a_match else None) for request, reply in answers(over)),
    ]
    for request, message, index in samples:
        fields = plain(message)
        kind = type(message)
        subject = None if index is None else over
        assert _accepts(kind, fields, subject)
        paths = []
        for path, odds in places(fields):
            values = [*ODD_VALUES[odds], MISSING, *([TWICE] if isinstance(path[-1], int) else [])]
            accepted = "".join(str(int(_accepts(kind, altered(fields, path, each), subject))) for each in values)
            paths.append([path, odds, accepted])
        yield request, fields, index, paths


def answers(state):
    player = PLAYERS[0]
    listing = lists.Listing(
        match="m",
        settings=state.settings,
        private=False,
        rated=True,
        status="over",
        players=state.players,
        round=1,
        turn=2,
        created_at=1.5,
        seat=0,
        result=state.result,
    )
    chances = analysis.Chances((0, 0.5), 0.5)
    boards = (analysis.BoardAnalysis(1, 0, (ROW,)),)
    summaries = (analysis.Summary(0, 1, 0.5, -0.5, 1, False),)
    story = (analysis.Remark("lucky_hint", 0, 1, 1, 60, 9),)
    queue = lists.WaitingPlayers((lists.Waiting(player, state.settings),), False)
    standing = lists.Standing(1, player, 3)
    servers = lists.ServerResults("logik", "duel", False, 1, 2, 3)
    own = lists.PlayerResults("logik", "duel", False, 1, 2, 3, (0, 1))
    yield "hello", replies.Welcome(player, "token", ("m",), replies.ServerInfo("1.0.0", ("chat",)))
    yield "browse", replies.Browsed(queue, lists.Listings((), False), lists.Listings((listing,), True))
    yield "history", replies.HistoryPage((listing,), False, player)
    yield "leaderboard", replies.LeaderboardPage((standing,), False, (lists.Game("logik", "duel"),))
    yield "stats", replies.Statistics((servers,), (own,))
    yield "inbox", replies.Waits((msgspec.structs.replace(listing, invited=player),), (), ())
    yield "players", replies.PlayerPage((player,), False)
    yield "analyse", replies.Analysed(analysis.Analysis(boards, summaries, (chances,), story))
    yield "count", replies.Counted((replies.CodesLeft(0, 1, 9),), chances)
    yield "review", replies.Reviewed(1, (1, 2))
    yield "suggest", replies.Suggested((0, 1, 2))
    yield from tournament_answers(state.settings)


def tournament_answers(terms):
    about = tournaments.TournamentListing(
        tournament="t",
        name="Club night",
        format="swiss",
        status="live",
        cancelled=False,
        round=1,
        rounds=3,
        settings=terms,
        pause=30,
        private=False,
        rated=True,
        organiser=PLAYERS[0],
        entrants=3,
        attendance="playing",
        created_at=1.5,
        ended_at=None,
    )
    game = tournaments.Encounter(1, "m", 0, PLAYERS[1], 0.5, False, True)
    own = tournaments.Placing(1, PLAYERS[0], 0.5, 0.25, "playing", False, (game,))
    pairings = tournaments.Pairing("m", PLAYERS, "draw"), tournaments.Pairing(None, PLAYERS[:1], "white")
    yield "tournament", replies.TournamentPage(about.name, "live", 1, (own,), False, pairings, own, 12.5, about, 7)
    yield "tournaments", replies.TournamentList((about,), False)


def _accepts(kind, fields, about):
    try:
        validation.check(codec.read_as(kind, fields), about)
    except (Refusal, validation.Impossible):
        return False
    return True


def places(value, path=()):
    """The path of every field, and of the first entry of every list, with the kind of value that is there."""
    if path:
        yield path, "text" if isinstance(value, str) else "number" if type(value) in (int, float) else "other"
    if isinstance(value, dict):
        for field in value:
            if field != "type":
                yield from places(value[field], (*path, field))
    elif isinstance(value, list) and value:
        yield from places(value[0], (*path, 0))


def altered(original, path, value):
    """It copies only what lies along the path."""
    key, *rest = path
    copy = original.copy()
    if rest:
        copy[key] = altered(original[key], rest, value)
    elif value == MISSING:
        del copy[key]
    elif value == TWICE:
        copy.append(original[key])
    else:
        copy[key] = value
    return copy


if __name__ == "__main__":
    PATH.write_text(text())
