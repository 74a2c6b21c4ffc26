"""Measure the server CPU and memory of Logik servers side by side. See README.md."""

import argparse
import json
import os
import resource
import select
import shlex
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

# name: (server command, driver command). Both run in CACHE; {port}, {python} and {scratch} are filled in.
TARGETS = {
    "colyseus": ("node colyseus_server.js {port}", "node colyseus_driver.js {port}"),
    "boardgame.io": ("node boardgame_server.js {port}", "node boardgame_driver.js {port}"),
    "floor-asyncio": ("{python} floor_server.py {port}", "{python} floor_driver.py {port}"),
    "floor-uvloop": ("{python} floor_server.py {port} --uvloop", "{python} floor_driver.py {port}"),
    "logik": (
        os.environ.get("LOGIK", "logik") + " serve --port {port} --db {scratch}/logik.db --no-rate-limits",
        "{python} logik_driver.py {port}",
    ),
}
COLUMNS = {
    "turn_us": "CPU us/turn",
    "staggered_us": "staggered us/turn",
    "setup_us": "set-up us/match",
    "busy_percent": "server busy %",
    "idle_mib": "idle MiB",
    "player_kib": "KiB/player",
}
HERE = Path(__file__).resolve().parent
CACHE = Path(tempfile.gettempdir()) / f"logik-peers-{os.getuid()}"
PYTHON = CACHE / "venv" / "bin" / "python"
ROWS = 10
PHASE_TIMEOUT = 120
SETTLE = 0.1


def install():
    """Copy the sources to CACHE and install their dependencies there, once per version list."""
    CACHE.mkdir(mode=0o700, exist_ok=True)
    if CACHE.lstat().st_uid != os.getuid():
        sys.exit(f"{CACHE} belongs to another user")
    for path in HERE.iterdir():
        if path.is_file():
            shutil.copyfile(path, CACHE / path.name)
    wanted = (HERE / "package.json").read_text() + (HERE / "requirements.txt").read_text()
    stamp = CACHE / "installed"
    if not stamp.exists() or stamp.read_text() != wanted:
        for command in (
            ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"],
            [sys.executable, "-m", "venv", "venv"],
            [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", "requirements.txt"],
        ):
            subprocess.run(command, cwd=CACHE, check=True, stdout=sys.stderr)
        stamp.write_text(wanted)


def versions():
    found = json.loads((HERE / "package.json").read_text())["dependencies"]
    found.update(line.split("==") for line in (HERE / "requirements.txt").read_text().split())
    for name, program in ("node", "node"), ("python", PYTHON):
        found[name] = subprocess.check_output([program, "--version"], text=True).split()[-1]
    return found


def usage(group):
    """CPU seconds (user + system, all threads) and resident bytes of a process group."""
    ticks = pages = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if int(fields[2]) == group:
                ticks += sum(map(int, fields[11:15]))
                pages += int(path.with_name("statm").read_text().split()[1])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * resource.getpagesize()


@contextmanager
def spawn(command, port, core, **streams):
    scratch = tempfile.mkdtemp(dir=CACHE)
    for name, value in ("port", port), ("python", PYTHON), ("scratch", scratch):
        command = command.replace("{" + name + "}", shlex.quote(str(value)))
    process = subprocess.Popen(
        shlex.split(command),
        cwd=CACHE,
        env={**os.environ, "NODE_ENV": "production"},
        process_group=0,
        preexec_fn=lambda: os.sched_setaffinity(0, {core}),
        text=True,
        **streams,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        shutil.rmtree(scratch)


def wait_for_port(server, port):
    deadline = time.monotonic() + 30
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.1)
    raise RuntimeError(f"{server.args} did not start")


@contextmanager
def running(target):
    """Start a server and its driver on separate cores; yield the server's pid and phase()."""
    cores = sorted(os.sched_getaffinity(0))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with spawn(target[0], port, cores[-1], stdin=subprocess.DEVNULL, stdout=sys.stderr) as server:
        wait_for_port(server, port)
        with spawn(target[1], port, cores[0], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:

            def phase(command):
                """Have the driver carry out one command; return server CPU and wall seconds."""
                before, start = usage(server.pid)[0], time.monotonic()
                print(command, file=driver.stdin, flush=True)
                answered = select.select([driver.stdout], [], [], PHASE_TIMEOUT)[0]
                if not answered or driver.stdout.readline() != "ok\n":
                    raise RuntimeError(f"{driver.args} failed at {command!r}")
                wall = time.monotonic() - start
                time.sleep(SETTLE)
                return usage(server.pid)[0] - before, wall

            yield server.pid, phase


def measure_cpu(target, matches, waves):
    """One wave seats `matches` fresh matches, plays their ten rows and leaves."""
    cpu, wall = Counter(), Counter()
    with running(target) as (_, phase):
        for index, pace in enumerate(["together", "staggered"] * (1 + waves)):
            for name, command in ("setup", f"seat {matches}"), (pace, f"play {pace}"), ("setup", "leave"):
                used, elapsed = phase(command)
                if index >= 2:  # the first wave at each pace is the warm-up
                    cpu[name] += used
                    wall[name] += elapsed
    return {
        "turn_us": 1e6 * cpu["together"] / (waves * matches * ROWS),
        "staggered_us": 1e6 * cpu["staggered"] / (waves * matches * ROWS),
        "setup_us": 1e6 * cpu["setup"] / (2 * waves * matches),
        "busy_percent": 100 * cpu["together"] / wall["together"],
    }


def measure_memory(target, players):
    with running(target) as (pid, phase):
        time.sleep(1)
        idle = usage(pid)[1]
        phase(f"seat {players // 2}")
        time.sleep(1)
        seated = usage(pid)[1]
        phase("leave")
    return {"idle_mib": idle / 2**20, "player_kib": (seated - idle) / players / 1024}


def summarise(values):
    return {"median": statistics.median(values), "min": min(values), "max": max(values)}


def print_table(results):
    rows = [["target", *COLUMNS.values()]]
    for name, result in results.items():
        rows.append([name, *("{median:.1f} ({min:.1f}-{max:.1f})".format(**result[key]) for key in COLUMNS)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"default: {' '.join(TARGETS)}, and any added")
    parser.add_argument("--add", nargs=3, action="append", default=[], metavar=("NAME", "SERVER", "DRIVER"))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--matches", type=int, default=500, help="concurrent matches")
    parser.add_argument("--waves", type=int, default=4, help="measured waves per run and pace")
    parser.add_argument("--players", type=int, default=2000, help="players seated to measure memory")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    targets = TARGETS | {name: commands for name, *commands in args.add}
    if unknown := set(args.targets) - set(targets):
        parser.error(f"unknown targets: {' '.join(sorted(unknown))}")

    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that spawn() cleans up
    install()
    samples = {name: [] for name in args.targets or targets}
    for run in range(1, args.runs + 1):
        for name, runs in samples.items():
            target = targets[name]
            runs.append(measure_cpu(target, args.matches, args.waves) | measure_memory(target, args.players))
            print(f"run {run} {name}:", *(f"{k}={v:.1f}" for k, v in runs[-1].items()), file=sys.stderr)
    results = {name: {key: summarise([r[key] for r in runs]) for key in COLUMNS} for name, runs in samples.items()}
    if args.json:
        workload = {key: getattr(args, key) for key in ("runs", "matches", "waves", "players")}
        print(json.dumps({"versions": versions(), "workload": workload, "results": results}, indent=2))
    else:
        print_table(results)
        print("\nMedian (min-max).", ", ".join(f"{name} {version}" for name, version in versions().items()))


if __name__ == "__main__":
    main()
