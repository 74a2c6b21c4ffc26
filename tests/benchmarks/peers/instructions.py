"""Count the instructions that `logik serve` runs for a turn and for a set-up. See README.md."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from compare import ROWS, TARGETS, install, running

WARM_UP_MATCHES = 10
WAVES = 3


def control(pid, option):
    subprocess.run(["callgrind_control", option, str(pid)], check=True, capture_output=True)


def count(matches, folder):
    """The least instructions of each phase in any wave. Callgrind's profiles are left in `folder`."""
    server, driver = TARGETS["logik"]
    callgrind = f"valgrind --quiet --tool=callgrind --instr-atstart=no --callgrind-out-file={folder}/phase"
    phases = f"seat {matches}", "play staggered", "leave"
    counts = {command: [] for command in phases}
    with running((f"env PYTHONHASHSEED=0 {callgrind} {server}", driver)) as (pid, phase):
        for command in f"seat {WARM_UP_MATCHES}", "play staggered", "leave":
            phase(command)
        control(pid, "--instr=on")
        for number, command in enumerate(phases * WAVES, start=1):
            control(pid, "--zero")
            phase(command)
            control(pid, "--dump")
            profile = (folder / f"phase.{number}").read_text()
            counts[command].append(int(re.search(r"^totals: (\d+)", profile, re.MULTILINE)[1]))
    return [min(each) for each in counts.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100, help="concurrent matches")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the profiles, for callgrind_annotate")
    args = parser.parse_args()
    install()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        seating, playing, leaving = count(args.matches, folder)
    print(f"{playing / args.matches / ROWS:,.0f} instructions a turn")
    print(f"{(seating + leaving) / args.matches:,.0f} instructions to set up a match")


if __name__ == "__main__":
    main()
