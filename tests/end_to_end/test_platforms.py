"""Logik as systemd and containers run it: as a user with no name or home, who can write one folder."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from logik_server.store.schema import VERSION
from tests.released.releases import TOKENS, V1
from tests.support.host import BLACK_CODE, MISS, Table, turn
from tests.support.peer import page_connects
from tests.support.programs import LOGIK

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "hosting.md").read_text()
UNIT = re.search(r"```ini\n(.*?)```", MANUAL, re.DOTALL)[1].replace("/opt/logik/bin/logik", LOGIK)
STRANGER = 61234
KUBERNETES = {
    "LOGIK_PORT": "tcp://127.0.0.9:8765",
    "LOGIK_PORT_8765_TCP_PORT": "8765",
    "LOGIK_SERVICE_HOST": "127.0.0.9",
    "LOGIK_DB_PORT": "tcp://127.0.0.9:5432",
    "LOGIK_REDIS_PORT": "tcp://127.0.0.9:6379",
    "LOGIK_SERVER_PORT": "tcp://127.0.0.9:8765",
}


@pytest.fixture
def as_stranger(logik):
    """The stranger may read everything, since Python itself may be installed in root's home."""
    if not shutil.which("setpriv") or os.geteuid():
        pytest.skip("only root can become another user, with setpriv")

    async def start(*command, env=None, cwd="/"):
        user = f"--reuid={STRANGER}", f"--regid={STRANGER}", "--clear-groups"
        reading = "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"
        variables = [f"{name}={value}" for name, value in (env or {}).items()]
        return await logik(*user, *reading, "env", "-i", "-C", cwd, *variables, *command, program="setpriv")

    return start


@pytest.fixture
def volume(as_stranger):
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, STRANGER, STRANGER)
        yield Path(folder)


class Service(Table):
    """Stands in for systemd, and runs the manual's recipes as root. `state` is /var/lib/logik."""

    def __init__(self, as_stranger, logik, state, backups):
        super().__init__()
        self._as_stranger = as_stranger
        self._logik = logik
        self._places = {"/opt/logik/bin/logik": LOGIK, "/var/lib/logik": state, "/var/backups": backups}
        self._program = None

    async def start(self):
        env = dict(re.findall(r"Environment=(\w+)=(\S+)", self._here(UNIT)))
        command = re.search(r"ExecStart=(.*)", UNIT)[1].split()
        self._program = await self._as_stranger(*command, env=env | {"LOGIK_PORT": 0})
        self.url = (await self._program.says(r"ws://\S+"))[0]

    async def stop(self):
        if self._program:
            await self.clear()
            self._program.process.terminate()
            assert await self._program.exit_code() == 0

    async def follow(self, heading):
        recipe = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
        for line in recipe.splitlines():
            if line.startswith("systemctl"):
                await {"systemctl stop logik": self.stop, "systemctl start logik": self.start}[line]()
            elif not line.startswith("/opt/logik/bin/pip "):
                program = await self._logik("-c", self._here(line), program="sh")
                assert await program.exit_code() == 0, program.err

    def _here(self, text):
        for written, here in self._places.items():
            text = text.replace(written, str(here))
        return text


def format_of(path):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


async def test_the_recipes_in_the_manual_upgrade_back_up_and_restore_the_service(as_stranger, logik, volume, tmp_path):
    state = volume / "link"
    state.symlink_to(volume)  # as under DynamicUser
    os.chown(shutil.copy(V1 / "database.sqlite", volume / "server.db"), STRANGER, STRANGER)
    service = Service(as_stranger, logik, state, tmp_path)
    await service.follow("Upgrade")
    assert (format_of(tmp_path / "logik-before-upgrade.db"), format_of(volume / "server.db")) == (1, VERSION)
    await service.player(token=TOKENS["Ada"])

    match, white, black = await service.duel()
    await service.follow("Players")
    await service.follow("Backup")
    await white.ok("resign", match=match)
    (volume / "server.db.lock").unlink()
    await service.follow("Restore")
    white, black = await service.again(white), await service.again(black)
    await white.state(match)
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    assert await white.result(match) == ("won", 0, "cracked")
    assert {file.stat().st_uid for file in volume.iterdir()} == {STRANGER}
    await service.stop()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
async def test_systemd_accepts_the_unit_in_the_manual(logik, tmp_path):
    (tmp_path / "logik.service").write_text(UNIT)
    program = await logik("verify", tmp_path / "logik.service", program="systemd-analyze")
    assert await program.exit_code() == 0 and "logik" not in program.err


async def test_the_dockerfiles_commands_work_beside_kubernetes_variables(as_stranger, volume, unused_tcp_port):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("/data", str(volume)).replace("8765", str(unused_tcp_port))
    lines = dict(re.findall(r"^([A-Z]+) (?:CMD )?(.*)", dockerfile, re.MULTILINE))
    env = dict(each.split("=") for each in shlex.split(lines["ENV"]))
    env |= KUBERNETES | {"PATH": Path(sys.executable).parent, "LOGIK_HOST": "127.0.0.1"}
    public = re.search(r"docker run .* -e LOGIK_PUBLIC_URL=(\S+)", MANUAL)[1].replace("YOUR-ADDRESS", "club.example")
    env["LOGIK_PUBLIC_URL"] = public

    async def inside(*command):
        return await as_stranger(*command, env=env, cwd=lines["WORKDIR"])

    health_check = json.loads(lines["HEALTHCHECK"])
    server = await inside(*json.loads(lines["CMD"]), "--port", unused_tcp_port)
    await server.says("ws://")
    assert await (await inside(*health_check)).exit_code() == 0
    assert await page_connects(unused_tcp_port, public.removeprefix("http://"))
    backup = await inside("logik", "backup", "-")
    assert await backup.exit_code() == 0 and backup.out.startswith("SQLite format 3")
    server.process.terminate()
    assert await server.exit_code() == 0
    assert await (await inside(*health_check)).process.wait() == 1


@pytest.mark.parametrize(
    ("words", "advice"),
    [("serve", "$LOGIK_DB"), ("solo", "$HOME"), ("play", "$HOME"), ("matches", None), ("stats", None)],
)
async def test_with_no_home_a_command_works_or_says_what_to_set(as_stranger, host, words, advice):
    program = await as_stranger(LOGIK, words, env={} if words == "solo" else {"LOGIK_SERVER": host.url})
    assert await program.exit_code() == (1 if advice else 0), program.err
    assert (advice in program.err and program.err.count("\n") == 1) if advice else not program.err


@pytest.mark.parametrize(
    ("variable", "value"),
    [("LOGIK_PORT", "eighty"), ("LOGIK_TRUSTED_PROXY", "nginx"), ("LOGIK_LIMIT", "x"), ("LOGIK_TLS_CERT", "missing")],
)
async def test_a_bad_variable_is_blamed_by_its_name(logik, variable, value):
    program = await logik("serve", env={"LOGIK_PORT": "0", variable: value})
    assert await program.exit_code() and re.findall(r"LOGIK_\w+", program.err) == [variable]


async def test_a_bad_name_is_blamed_on_its_variable(logik):
    program = await logik("solo", env={"LOGIK_NAME": "x" * 40})
    assert await program.exit_code() == 2 and "$LOGIK_NAME" in program.err


async def test_the_port_that_kubernetes_sets_is_not_read(logik):
    """The server gets as far as a later mistake, so this test need not listen on the default port."""
    program = await logik("serve", "--limit", "x", env=KUBERNETES)
    assert await program.exit_code() == 2 and program.err.startswith("There is no limit")
