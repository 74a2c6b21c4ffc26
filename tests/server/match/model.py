"""A match as the manual describes it. It imports nothing from the product, so that the two can be wrong only apart.

`Model.take` is given each step of a story and says how a server must answer it. `Model.view` is then what a viewer
must see. `view_of` puts a real `state` message in the same shape.
"""

from dataclasses import dataclass, field

WHITE, BLACK, STRANGER = PEOPLE = 0, 1, 2
INVITATION_SECONDS = 3
ABANDON_SECONDS = 9
GRACE_SECONDS = 30


@dataclass(frozen=True)
class Join:
    who: int


@dataclass(frozen=True)
class Move:
    """Turn 0 sets a code, and later turns guess."""

    who: int
    round: int
    turn: int
    pegs: tuple


@dataclass(frozen=True)
class Resign:
    who: int
    before: str | None


@dataclass(frozen=True)
class Wait:
    seconds: int


@dataclass(frozen=True)
class Outage:
    pass


@dataclass(frozen=True)
class DropAndResend:
    """The connection breaks just after the move is sent, perhaps in an outage, and the player sends it again."""

    move: Move
    outage: bool


@dataclass
class Board:
    round: int
    maker: int | None
    breaker: int
    code: tuple
    guesses: list = field(default_factory=list)


def hint(code, guess):
    black = sum(a == b for a, b in zip(code, guess, strict=True))
    return black, sum(min(code.count(peg), guess.count(peg)) for peg in set(code)) - black


def winner_by_best(scores):
    for white, black in zip(sorted(scores[WHITE]), sorted(scores[BLACK]), strict=True):
        if white != black:
            return WHITE if white < black else BLACK
    return None


def winner_by_total(scores):
    lead = sum(scores[BLACK]) - sum(scores[WHITE])
    return None if lead == 0 else WHITE if lead > 0 else BLACK


class Model:
    """`settings` and `variant` are maps with the wire's keys. `drawn` is the code that the server draws in solo."""

    def __init__(self, settings, variant, drawn):
        self.variant = variant
        self.mode = settings["mode"]
        self.rows = settings["rows"]
        self.clock = settings["clock"]
        self.rounds = settings.get("rounds", 1)
        self.scoring = settings.get("scoring")
        self.seats = [WHITE] if self.mode == "solo" else [WHITE, BLACK]

        self.seated = [WHITE]
        self.boards = []
        self.played = {}
        self.scores = {WHITE: [], BLACK: []}
        self.round = 1
        self.turn = 0
        self.due = []
        self.seconds_left = INVITATION_SECONDS
        self.result = None
        self.resigner = None
        if self.mode == "solo":
            self.boards.append(Board(1, None, WHITE, drawn))
            self._ask(1, [WHITE])

    def take(self, step):
        """Gives `ok` or a refusal's code, and `None` for a step that is no request."""
        match step:
            case Join():
                return self._join(step.who)
            case Move():
                return self._move(step)
            case Resign():
                return self._resign(step.who, step.before)
            case Wait():
                return self._wait(step.seconds)
            case Outage():
                self.seconds_left = max(self.seconds_left, min(GRACE_SECONDS, self.allowance))
                return None
            case DropAndResend():
                if step.outage:
                    self.take(Outage())
                return self._move(step.move)

    def view(self, who):
        boards = {}
        for board in self.boards:
            opened = self.result is not None or board.round < self.round
            waiting = self.played.get((board.breaker, board.round, len(board.guesses) + 1))
            boards[board.round, board.maker, board.breaker] = {
                "code": board.code if opened or who == board.maker else None,
                "salted": opened,
                "pending": waiting if who == board.breaker else None,
                "rows": [(guess, *hint(board.code, guess)) for guess in board.guesses],
            }
        return {
            "boards": boards,
            "prompt": (self.round, self.turn, self.due) if self.due else None,
            "seconds_left": self.seconds_left if self.due and self.clock else None,
            "result": self.result,
        }

    @property
    def allowance(self):
        return self.clock or ABANDON_SECONDS

    @property
    def in_play(self):
        return [board for board in self.boards if board.round == self.round]

    @property
    def revealed(self):
        return any(board.guesses for board in self.boards)

    def is_legal(self, pegs):
        """As the move that is due now."""
        variant = self.variant
        if len(pegs) != variant["pegs"] or not set(pegs) <= {None, *range(variant["colours"])}:
            return False
        if None in pegs and variant["empty"] != "peg":
            return variant["empty"] == "guesses" and 0 < self.turn < self.rows and set(pegs) != {None}
        return self.turn > 0 or max(map(pegs.count, pegs)) <= variant["repeats"]

    def _join(self, who):
        if who in self.seated:
            return "ok"
        if self.seated == self.seats:
            return "match_full"
        if self.result:
            return "match_over"
        self.seated.append(who)
        self._ask_for_codes()
        return "ok"

    def _move(self, move):
        if move.who not in self.seated:
            return "not_a_player"
        if earlier := self.played.get((move.who, move.round, move.turn)):
            return "ok" if earlier == move.pegs else "already_played"
        if self.result:
            return "match_over"
        if (move.round, move.turn) != (self.round, self.turn) or move.who not in self.due:
            return "wrong_turn"
        if not self.is_legal(move.pegs):
            return "bad_guess" if move.turn else "bad_code"

        self.played[move.who, move.round, move.turn] = move.pegs
        self.due.remove(move.who)
        if move.turn == 0:
            self.boards.append(Board(self.round, move.who, 1 - move.who, move.pegs))
        if not self.due:
            self._finish_turn()
        return "ok"

    def _finish_turn(self):
        if self.turn > 0:
            for board in self.in_play:
                board.guesses.append(self.played[board.breaker, self.round, self.turn])
        crackers = [board.breaker for board in self.in_play if board.code in board.guesses]
        if not crackers and self.turn < self.rows:
            self._ask(self.turn + 1, sorted(board.breaker for board in self.in_play))
        elif self.mode == "alternating":
            self._finish_round(self.turn if crackers else self.rows + 1)
        elif len(crackers) == 2:
            self._end("draw", None, "both_cracked")
        elif crackers:
            self._end("won", crackers[0], "cracked")
        else:
            self._end("lost" if self.mode == "solo" else "draw", None, "out_of_rows")

    def _finish_round(self, score):
        self.scores[self.in_play[0].breaker].append(score)
        if self.round < self.rounds:
            self.round += 1
            self._ask_for_codes()
        else:
            winner = winner_by_best(self.scores) if self.scoring == "best" else winner_by_total(self.scores)
            self._end("draw" if winner is None else "won", winner, "score")

    def _resign(self, who, before):
        if who not in self.seated:
            return "not_a_player"
        if self.result:
            return "ok" if who == self.resigner else "match_over"
        if (before == "start" and self.seated == self.seats) or (before == "reveal" and self.revealed):
            return "too_late"
        self.resigner = who
        self._forfeit([who], "resigned")
        return "ok"

    def _wait(self, seconds):
        self.seconds_left -= seconds
        if self.seconds_left <= 0 and not self.result:
            self._forfeit(self.due, "timeout" if self.clock and self.due else "abandoned")

    def _forfeit(self, losers, reason):
        if not self.revealed:
            self._end("aborted", None, reason, losers)
        elif self.mode == "solo":
            self._end("lost", None, reason, losers)
        elif len(losers) == 2:
            self._end("draw", None, reason, losers)
        else:
            self._end("won", 1 - losers[0], reason, losers)

    def _ask_for_codes(self):
        if self.mode == "duel":
            self._ask(0, [WHITE, BLACK])
        else:
            self._ask(0, [WHITE if self.round % 2 else BLACK])

    def _ask(self, turn, seats):
        self.turn = turn
        self.due = seats
        self.seconds_left = self.allowance

    def _end(self, outcome, winner, reason, forfeited=()):
        self.result = outcome, winner, reason, list(forfeited)
        self.due = []


def view_of(state):
    """A `state` message, as plain maps and lists, in the shape of `Model.view`."""
    boards = {
        (board["round"], board["maker"], board["breaker"]): {
            "code": board["code"] and tuple(board["code"]),
            "salted": board["salt"] is not None,
            "pending": board["pending"] and tuple(board["pending"]),
            "rows": [(tuple(row["guess"]), row["black"], row["white"]) for row in board["rows"]],
        }
        for board in state["boards"]
    }
    assert len(boards) == len(state["boards"])
    prompt = state["prompt"]
    result = state["result"]
    return {
        "boards": boards,
        "prompt": prompt and (prompt["round"], prompt["turn"], list(prompt["seats"])),
        "seconds_left": prompt and prompt["seconds_left"],
        "result": result and (result["outcome"], result["winner"], result["reason"], list(result["forfeited"])),
    }
