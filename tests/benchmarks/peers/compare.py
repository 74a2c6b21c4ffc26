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
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

LOGIK = os.environ.get("LOGIK", "logik") + " serve --port {port} --db {scratch}/logik.db"
# name: (server command, driver command). Both run in CACHE; {port}, {python} and {scratch} are filled in.
TARGETS = {
    "logik": (LOGIK, "{python} logik_driver.py {port}"),
    "logik-no-limits": (f"{LOGIK} --no-rate-limits", "{python} logik_driver.py {port}"),
    "colyseus-sqlite": ("node colyseus_sqlite_server.js {port} {scratch}/peer.db", "node colyseus_driver.js {port}"),
    "colyseus": ("node colyseus_server.js {port}", "node colyseus_driver.js {port}"),
    "boardgame.io": ("node boardgame_server.js {port}", "node boardgame_driver.js {port}"),
    "floor-asyncio": ("{python} floor_server.py {port}", "{python} floor_driver.py {port}"),
    "floor-uvloop": ("{python} floor_server.py {port} --uvloop", "{python} floor_driver.py {port}"),
}
DEFAULT_TARGETS = "logik", "colyseus-sqlite", "colyseus"
COLUMNS = {
    "turn_us": "us/turn",
    "setup_us": "set-up us/match",
    "player_kib": "KiB/player",
    "idle_mib": "idle MiB",
}
HERE = Path(__file__).resolve().parent
CACHE = Path(tempfile.gettempdir()) / f"logik-peers-{os.getuid()}"
PYTHON = CACHE / "venv" / "bin" / "python"
ROWS = 10
WARM_UP_WAVES = 2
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
    # With the headers that came with Node, building better-sqlite3 downloads nothing.
    node_folder = Path(shutil.which("node")).resolve().parents[1]
    build = {**os.environ, "npm_config_nodedir": str(node_folder)}
    if not stamp.exists() or stamp.read_text() != wanted:
        for command in (
            ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"],
            ["npm", "--prefix", "node_modules/better-sqlite3", "run", "--silent", "build-release"],
            [sys.executable, "-m", "venv", "venv"],
            [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", "requirements.txt"],
        ):
            subprocess.run(command, cwd=CACHE, env=build, check=True, stdout=sys.stderr)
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
    with spawn(target[0], port, cores[-1], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as server:
        wait_for_port(server, port)
        with spawn(target[1], port, cores[0], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:

            def phase(command):
                """Have the driver carry out one command; return the server's CPU seconds."""
                before = usage(server.pid)[0]
                print(command, file=driver.stdin, flush=True)
                answered = select.select([driver.stdout], [], [], PHASE_TIMEOUT)[0]
                if not answered or driver.stdout.readline() != "ok\n":
                    raise RuntimeError(f"{driver.args} failed at {command!r}")
                time.sleep(SETTLE)
                return usage(server.pid)[0] - before

            yield server.pid, phase


def measure_cpu(target, matches, waves, pace):
    """One wave seats `matches` fresh matches, plays their ten rows and leaves."""
    cpu = Counter()
    with running(target) as (_, phase):
        for wave in range(WARM_UP_WAVES + waves):
            for part, command in ("setup", f"seat {matches}"), ("turn", f"play {pace}"), ("setup", "leave"):
                used = phase(command)
                if wave >= WARM_UP_WAVES:
                    cpu[part] += used
    return {"turn_us": 1e6 * cpu["turn"] / (waves * matches * ROWS), "setup_us": 1e6 * cpu["setup"] / (waves * matches)}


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
    return {"least": min(values), "most": max(values)}


def print_table(results):
    rows = [["target", *COLUMNS.values()]]
    for name, result in results.items():
        rows.append([name, *("{least:.1f} (to {most:.1f})".format(**result[key]) for key in COLUMNS)])
    if "logik" in results:
        for name in [name for name in results if name != "logik"]:
            ratios = (results["logik"][key]["least"] / results[name][key]["least"] for key in COLUMNS)
            rows.append([f"logik / {name}", *(f"{ratio:.2f}" for ratio in ratios)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {' '.join(TARGETS)}; by default {' '.join(DEFAULT_TARGETS)}")
    parser.add_argument("--add", nargs=3, action="append", default=[], metavar=("NAME", "SERVER", "DRIVER"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--matches", type=int, default=500, help="concurrent matches")
    parser.add_argument("--waves", type=int, default=4, help="measured waves in a run")
    parser.add_argument("--pace", choices=["staggered", "together"], default="staggered", help="of a turn's guesses")
    parser.add_argument("--players", type=int, default=2000, help="players seated to measure memory")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    added = {name: commands for name, *commands in args.add}
    targets = TARGETS | added
    if unknown := set(args.targets) - set(targets):
        parser.error(f"unknown targets: {' '.join(sorted(unknown))}")

    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that spawn() cleans up
    install()
    samples = {name: [] for name in args.targets or [*DEFAULT_TARGETS, *added]}
    for run in range(1, args.runs + 1):
        for name, runs in samples.items():
            target = targets[name]
            cpu = measure_cpu(target, args.matches, args.waves, args.pace)
            runs.append(cpu | measure_memory(target, args.players))
            print(f"run {run} {name}:", *(f"{k}={v:.1f}" for k, v in runs[-1].items()), file=sys.stderr)
    results = {name: {key: summarise([r[key] for r in runs]) for key in COLUMNS} for name, runs in samples.items()}
    if args.json:
        workload = {key: getattr(args, key) for key in ("runs", "matches", "waves", "pace", "players")}
        print(json.dumps({"versions": versions(), "workload": workload, "results": results}, indent=2))
    else:
        print_table(results)
        print(f"\nThe least of {args.runs} runs (to the most).")
        print(", ".join(f"{name} {version}" for name, version in versions().items()))


if __name__ == "__main__":
    main()
