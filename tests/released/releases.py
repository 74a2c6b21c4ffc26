"""The folders with what each release stored and offered."""

import json
from pathlib import Path

V1 = Path(__file__).parent / "v1"
RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/identities.json"))


def tokens(release):
    return {each["name"]: each["token"] for each in json.loads((release / "identities.json").read_text())["identities"]}


TOKENS = tokens(V1)
