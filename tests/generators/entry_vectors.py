"""The vectors for making a row. A script is a list of acts, each the name of a function and its arguments."""

from random import Random

import msgspec

from logik_protocol.entry import edits, keys, notes, turns
from logik_protocol.entry.state import Place, begin
from logik_protocol.entry.typed_pegs import holds_row
from logik_protocol.pegs import random_code
from logik_protocol.variants import VARIANTS

BOARDS = "logik", "mastermind-advanced", "codebreaker-easy", "master-extreme"
TEXTS = [
    *("red yellow blue orange black", "ReYeBlOrBk", "re, ye,bl or gr", "yel pur bro gre ", "pureorgrre", "blbl bla"),
    *("ЧЕРЕН rouge bleue", "１２３", "[1, 2, 3]", "1-2._", "quick game", "12t48", "90", "😀", "red?", "really"),
    *(
        "/out 38",
        "/out red 2 @1, 3",
        "/out 3 @9",
        "/out - @2",
        "/out",
        "/out x",
        "/sure 3 @2",
        "/sure 3",
        "/sure 12 @1",
    ),
    *(
        "/out &é@(",
        "/hold é",
        "/hold 12",
        "/hold @3",
        "/hold",
        "/hold 0",
        "/anyway",
        "/say  so  so ",
        "/HELP",
        "/?",
        "/yes",
        "/",
        "/ resign",
    ),
]
CHATS = [
    *("14482 oops", "1/2/3/4", "12t45", "12945", "1 and 2 and 3"),
    "482",
    "1 2",
    "gg",
    "good luck!!!",
    "won 3-1",
    "red or blue",
    "&é\"'(",
    "1, 4, 4",
    "909",
    "c'est ça",
]

ACTS = {
    "step": keys.step,
    "copyRow": edits.copy_row,
    "copyPeg": edits.copy_peg,
    "tapColour": edits.tap_colour,
    "tapSlot": edits.tap_slot,
    "cycle": lambda entry, peg, slot: edits.with_notes(entry, notes.cycle(entry.notes, peg, slot)),
    "arrive": turns.arrive,
    "send": lambda entry: turns.send(entry, turns.due_row(entry)),
    "warn": lambda entry: turns.warn(entry, turns.due_row(entry), "No."),
    "takeBack": turns.take_back,
    "reload": lambda entry, place: turns.resume(begin(entry.rules, place), turns.kept_of(entry)),
}


def entries():
    """Each is a variant, a place, a script, and the entry that it ends in. Text stands for the keys that type it."""
    random = Random(26)
    for text in TEXTS:
        yield _played("logik", Place(1, ((),), 10, 1), lambda entry, text=text: [text, ["step", "Enter"]], 1)
    for number in range(200):
        variant = BOARDS[number % len(BOARDS)]
        yield _played(variant, Place(1, (), 4, 0), lambda entry: random_acts(random, entry), random.randint(3, 25))


def chats():
    for variant in "logik", "codebreaker-easy":
        for text in *CHATS, *TEXTS[:16]:
            yield variant, text, holds_row(VARIANTS[variant], text)


def _played(variant, place, next_acts, count):
    entry = begin(VARIANTS[variant], place)
    script = []
    for _round in range(count):
        for act in next_acts(entry):
            script.append(act)
            for name, *arguments in [["step", key] for key in act] if isinstance(act, str) else [act]:
                entry = ACTS[name](entry, *arguments)
    return variant, place, script, msgspec.structs.asdict(entry) | {"rules": None}


def random_acts(random, entry):
    rules = entry.rules
    slot, peg = random.randrange(rules.pegs), random.randrange(rules.colours)
    row = random_code(rules, random)
    choices = [
        *[["".join(str((each + 1) % 10) if each is not None else "-" for each in row), ["step", "Enter"]]] * 5,
        *[[["step", random.choice([*keys.KEYS, "F2", "F8", "Shift"])]]] * 4,
        *[[["step", "Escape"]], [random.choice("1234-")], [["arrive", _next_place(random, entry)]]] * 3,
        [random.choice(TEXTS), ["step", "Enter"]],
        [random.choice(TEXTS[16:]), ["step", "Enter"]],
        [["copyRow", row]],
        [["copyPeg", slot, peg]],
        [["tapColour", peg]] * random.randint(1, 6),
        [["tapSlot", slot]] * random.randint(1, 2),
        [["cycle", peg, slot]] * random.randint(1, 3),
        [["takeBack", random.randrange(3)]],
        [["reload", random.choice([entry.place, _next_place(random, entry)])]],
    ]
    if turns.due_row(entry):
        choices += [[["send"]], [["warn"]]] * 3
    return random.choice(choices)


def _next_place(random, entry):
    place = entry.place
    turn = len(place.played)
    if turn > place.last or random.random() < 0.1:
        return random.choice([Place(), Place(place.round + 1, (), 0, 0), Place(place.round + 1, ((),), 4)])
    if place.due is None:
        return msgspec.structs.replace(place, due=turn)
    waiting = [row.pegs for row in entry.waiting if row.turn == turn]
    played = random.choice([*waiting * 3, random_code(entry.rules, random)])
    return msgspec.structs.replace(place, played=(*place.played, played), due=random.choice([None, turn + 1]))
