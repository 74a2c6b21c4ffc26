"""What a release offers to programs. `python -m tests.generators.surface FOLDER` freezes it for the installed one."""

import asyncio
import inspect
import json
import os
import re
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import typer

from logik_terminal.commands.program import app
from tests.released.releases import TOKENS, V1
from tests.support.programs import Program, ServerProcess

_MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def python_names():
    """Each public name, with its parameters: `name`, `name=` if it has a default, and `*name` if by keyword only."""
    found = {}
    for path, thing in _exported():
        found[path] = _parameters(thing)
        if inspect.isclass(thing) and thing.__module__.startswith("logik"):
            for name, member in inspect.getmembers(thing):
                if not name.startswith("_") and not hasattr(tuple, name) and not hasattr(Exception, name):
                    found[f"{path}.{name}"] = _parameters(member) if inspect.isfunction(member) else []
    return found


def commands():
    """Each command, with its positional arguments in order, and its flags and variables."""
    found, unvisited = {}, [("logik", typer.main.get_command(app))]
    for path, command in unvisited:
        unvisited += [(f"{path} {name}", inner) for name, inner in getattr(command, "commands", {}).items()]
        flags = [each for each in command.params if each.opts[0].startswith("-")]
        prefix = command.context_settings.get("auto_envvar_prefix")
        variables = [each.envvar or (prefix and f"{prefix}_{each.name.upper()}") for each in flags]
        found[path] = {
            "arguments": [each.required for each in command.params if each not in flags],
            "flags": sorted([*(flag for each in flags for flag in each.opts), *filter(None, variables)]),
        }
    return found


async def outputs(server, db):
    """The keys of every `--json`, the columns of every `--csv` and the metrics' names, on the database of 1.0.0."""
    await _run("identity", "import", TOKENS["Ada"], "--server", server.url)
    await (await server.player("Cy")).ok("queue")
    ada, di = await server.player(token=TOKENS["Ada"]), await server.player("Di")
    await di.create()
    await di.create(opponent=ada.tag)
    solo = await ada.create(settings={"mode": "solo"})
    tournament = (await di.ok("create_tournament", name="Club", format="swiss"))["tournament"]
    for player in ada, di:
        await player.ok("join_tournament", tournament=tournament)
    await di.ok("start_tournament", tournament=tournament)
    where = "--server", server.url
    asked = {
        **{each: (*each.split(), *where) for each in ("matches", "matches --mine", "history", "stats", "leaderboard")},
        **{each: (*each.split(), *where) for each in ("inbox", "profile Bo", "block Cy", "tournament list")},
        "tournament create": ("tournament", "create", "Next", *where),
        "tournament results": ("tournament", "results", tournament, *where),
        "move": ("move", solo, "11223", *where),
        "analyse": ("analyse", V1 / "record.json"),
        "variants": ("variants",),
        "players list": ("players", "list", "--db", db),
        "load": ("load", *where, "--players", 2, "--pace", 0, "--duration", 0.5),
    }
    found = {name: sorted(set(_keys(json.loads(await _run(*words, "--json"))))) for name, words in asked.items()}
    for name in "history", "leaderboard", "stats", "tournament results":
        heading = (await _run(*asked[name], "--csv")).removeprefix("\ufeff").splitlines()[0]
        found[f"{name} --csv"] = heading.split(",")
    metrics = (await server.get("/metrics"))[2].decode()
    return found | {"/metrics": sorted(re.findall(r"^# TYPE (.*)", metrics, re.MULTILINE))}


def _promised(names):
    """The exported names, the messages whole, and of other members only those that the manual shows."""
    shown = set(re.findall(r"\w+", _MANUAL.read_text()))
    return {
        path: parameters
        for path, parameters in names.items()
        if path.count(".") == 1 or ".messages." in path or path.rpartition(".")[2] in shown
    }


def _exported():
    for package in map(import_module, ("logik_client", "logik_protocol")):
        yield from ((f"{package.__name__}.{name}", getattr(package, name)) for name in package.__all__)
    for part in import_module("logik_protocol.messages").__all__:
        module = import_module(f"logik_protocol.messages.{part}")
        for name, thing in inspect.getmembers(module, inspect.isclass):
            if thing.__module__ == module.__name__ and not name.startswith("_"):
                yield f"{module.__name__}.{name}", thing


def _parameters(thing):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        f"{'*' if each.kind is each.KEYWORD_ONLY else ''}{each.name}{'' if each.default is each.empty else '='}"
        for each in parameters
    ]


def _keys(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _keys(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"{path}.{key}"
            yield from _keys(each, f"{path}.{key}")


async def _run(*words):
    program = await Program.start(*words)
    assert await program.exit_code() == 0, program.err
    return program.out


async def _freeze(folder):
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_DATA_HOME"] = home
        db = shutil.copy(V1 / "database.sqlite", home)
        server = await ServerProcess("--db", db, "--no-rate-limits").start()
        try:
            parts = {"names": _promised(python_names()), "commands": commands(), "outputs": await outputs(server, db)}
        finally:
            await server.close()
    for name, part in parts.items():
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(part.items()))
        (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    asyncio.run(_freeze(Path(sys.argv[1])))
