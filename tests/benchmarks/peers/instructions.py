"""Count the instructions that `logik serve` runs for a turn and for a set-up. See README.md."""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from compare import ROWS, TARGETS, install, running

WARM_UP_MATCHES = 10


def control(pid, option):
    subprocess.run(["callgrind_control", option, str(pid)], check=True, capture_output=True)


def count(matches, folder):
    """Instructions by part of the work. Callgrind's profile of each phase is left in `folder`."""
    server, driver = TARGETS["logik"]
    callgrind = f"valgrind --quiet --tool=callgrind --instr-atstart=no --callgrind-out-file={folder}/phase"
    phases = ("setup", f"seat {matches}"), ("turn", "play staggered"), ("setup", "leave")
    counts = Counter()
    with running((f"env PYTHONHASHSEED=0 {callgrind} {server}", driver)) as (pid, phase):
        for command in f"seat {WARM_UP_MATCHES}", "play staggered", "leave":
            phase(command)
        control(pid, "--instr=on")
        for number, (part, command) in enumerate(phases, start=1):
            control(pid, "--zero")
            phase(command)
            control(pid, "--dump")
            profile = (folder / f"phase.{number}").read_text()
            counts[part] += int(re.search(r"^totals: (\d+)", profile, re.MULTILINE)[1])
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100, help="concurrent matches")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the profiles, for callgrind_annotate")
    args = parser.parse_args()
    install()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        counts = count(args.matches, folder)
    print(f"{counts['turn'] / args.matches / ROWS:,.0f} instructions a turn")
    print(f"{counts['setup'] / args.matches:,.0f} instructions to set up a match")


if __name__ == "__main__":
    main()
