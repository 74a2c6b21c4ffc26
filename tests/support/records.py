"""A record, built with none of the product's code, in which White cracks the code in two rows."""

from hashlib import sha256


def _board(maker, code, rows):
    salt = str(maker) * 32
    return {
        "round": 1,
        "maker": maker,
        "breaker": 1 - maker,
        "salt": salt,
        "code": code,
        "commitment": sha256(f"{salt}:{','.join(map(str, code))}".encode()).hexdigest(),
        "rows": [{"guess": guess, "black": black, "white": white} for guess, black, white in rows],
    }


RECORD = {
    "format": "logik-record",
    "version": 1,
    "match": "k3v7q2m5x4c6w2zb",
    "settings": {"variant": "logik", "mode": "duel", "rows": 10, "rounds": None, "scoring": None, "clock": 180},
    "rules": {"pegs": 5, "colours": 8, "rows": 10, "repeats": 5, "empty": "never"},
    "players": [{"id": "1", "name": "Ada", "tag": "p2r6"}, {"id": "2", "name": "Жана", "tag": "c3gb"}],
    "boards": [
        _board(0, [0, 3, 3, 7, 1], [([0, 0, 1, 1, 2], 1, 1), ([5, 5, 5, 5, 5], 0, 0)]),
        _board(1, [6, 5, 4, 4, 2], [([0, 0, 1, 1, 2], 1, 0), ([6, 5, 4, 4, 2], 5, 0)]),
    ],
    "result": {"outcome": "won", "winner": 0, "reason": "cracked"},
}
