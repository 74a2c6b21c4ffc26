"""What a host does, with the real commands."""

import asyncio
import json
import re
import shlex
import shutil
import sqlite3
import ssl
import stat
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
import trustme
from filelock import FileLock

from logik_server.admin import Admin
from logik_server.embedding import CannotStart
from tests.released.releases import V1
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, Table, turn, until
from tests.support.peer import page_connects
from tests.support.programs import LOGIK
from tests.support.services import both_databases

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text()
BODIES = b"x=1", [b"sent ", b"in chunks"], bytes(500_000)


@pytest.fixture
def certificate(tmp_path):
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1", "localhost")
    for name, pem in ("ca", authority.cert_pem), ("cert", issued.cert_chain_pems[0]), ("key", issued.private_key_pem):
        pem.write_to_path(tmp_path / name)
    return tmp_path / "ca", tmp_path / "cert", tmp_path / "key"


async def status_of_post(port, path, body, tls=None):
    """As a plain client does it: the whole body first, and only then a look at the answer."""

    def post():
        connection = HTTPSConnection("127.0.0.1", port, context=tls) if tls else HTTPConnection("127.0.0.1", port)
        with closing(connection):
            connection.request("POST", path, body)
            return connection.getresponse().status

    return await asyncio.to_thread(post)


async def play_a_match(logik, server, env):
    """Two commands play by invitation. Gives the link."""
    first = await logik("play", "--invite", "--server", server, "--name", "Ada", env=env)
    link = (await first.says(r"join (\S+)"))[1]
    second = await logik("join", link, "--name", "Bo", env=env)
    first.type("12345\n11111\n")
    second.type("11111\n22222\n")
    assert [await first.exit_code(), await second.exit_code()] == [0, 0] and "You win" in first.out
    return link


async def test_tls(new_process, logik, certificate):
    ca, cert, key = certificate
    server = await new_process("--tls-cert", cert, "--tls-key", key)
    assert (await play_a_match(logik, server.url, {"SSL_CERT_FILE": str(ca)})).startswith("https://")
    distrustful = await logik("matches", "--server", server.url)
    assert await distrustful.exit_code() == 1 and "certificate is not trusted" in distrustful.err
    swapped = await logik("serve", "--port", 0, "--tls-cert", key, "--tls-key", cert)
    assert await swapped.exit_code() == 1 and "PEM" in swapped.err


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
async def test_a_match_through_the_nginx_configuration_in_the_manual(
    new_process, logik, certificate, tmp_path, unused_tcp_port, cleanup
):
    ca, cert, key = certificate
    public = f"https://localhost:{unused_tcp_port}/logik"
    unit = dict(re.findall(r"Environment=(\w+)=(\S+)", MANUAL))
    server = await new_process(env=unit | {"LOGIK_PUBLIC_URL": public})
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for written, here in {
        "listen 443": f"listen 127.0.0.1:{unused_tcp_port}",
        "127.0.0.1:8765": f"127.0.0.1:{server.port}",
        "/etc/letsencrypt/live/example.org/fullchain.pem": str(cert),
        "/etc/letsencrypt/live/example.org/privkey.pem": str(key),
    }.items():
        assert written in site
        site = site.replace(written, here)
    folders = " ".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{top} http {{ access_log off; {folders} {site} }}")
    await logik("-c", tmp_path / "nginx.conf", "-e", "stderr", program="nginx")
    await until((tmp_path / "pid").exists)

    link = await play_a_match(logik, public, {"SSL_CERT_FILE": str(ca)})
    assert link.startswith(f"{public}/m/")
    tls, browser = ssl.create_default_context(cafile=ca), Table()
    browser.url = f"wss://localhost:{unused_tcp_port}/logik/ws"
    cleanup.push_async_callback(browser.clear)
    await browser.connect(ssl=tls, origin=public.removesuffix("/logik"))
    paths = "/logik/", f"/logik/m/{link.rpartition('/')[2]}", "/logik/healthz", "/logik/metrics"
    assert [(await browser.get(path, ssl=tls))[0] for path in paths] == [200, 200, 200, 403]
    assert [await status_of_post(unused_tcp_port, "/logik/", body, tls) for body in BODIES] == [405] * len(BODIES)


@pytest.mark.skipif(not shutil.which("haproxy"), reason="HAProxy is not installed")
async def test_a_match_through_the_haproxy_configuration_in_the_manual(
    new_host, logik, tmp_path, unused_tcp_port, cleanup
):
    host = await new_host(trusted_proxies=["127.0.0.1"])
    site = re.search(r"```haproxy\n(.*?)```", MANUAL, re.DOTALL)[1]
    site = site.replace(":8765", f":{host.port}").replace("bind :80", f"bind 127.0.0.1:{unused_tcp_port}")
    (tmp_path / "haproxy.cfg").write_text(f"global\n maxconn 100\n{site} option log-health-checks\n")
    haproxy = await logik("-db", "-f", tmp_path / "haproxy.cfg", program="haproxy")
    await until(lambda: "Health check" in haproxy.err)
    assert "Layer7 check passed, code: 200" in haproxy.err

    assert [await status_of_post(unused_tcp_port, "/", body) for body in BODIES] == [405] * len(BODIES)
    table = Table()
    table.url = f"ws://127.0.0.1:{unused_tcp_port}/ws"
    cleanup.push_async_callback(table.clear)
    match, white, black = await table.duel()
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    assert await white.result(match) == ("won", 0, "cracked")
    assert await page_connects(unused_tcp_port, "club.example")


async def test_a_page_connects_at_the_address_that_is_printed_for_the_local_network(new_process):
    server = await new_process("--host", "0.0.0.0")
    address = (await server.program.says(r"On other machines, open http://(\S+)"))[1]
    assert await page_connects(server.port, address)


async def test_a_large_body_over_tls_is_answered(new_host, certificate):
    ca, cert, key = certificate
    host = await new_host(tls_cert=cert, tls_key=key)
    assert await status_of_post(host.port, "/", bytes(3_000_000), ssl.create_default_context(cafile=ca)) == 405


async def test_the_terminal_asks_for_the_password_once_and_nothing_secret_is_logged(new_process, logik, tmp_path):
    (tmp_path / "password").write_text("sésame\r\n", "utf-16")
    env = {"LOGIK_PASSWORD_FILE": str(tmp_path / "password"), "LOGIK_LOG_JSON": "1", "LOGIK_VERBOSE": "true"}
    server = await new_process(env=env | {"LOGIK_LIMIT": "hello_seconds=30,connections=50"})
    await server.program.says("need the password")
    script = await logik("matches", "--server", server.url)
    assert await script.exit_code() == 1 and "$LOGIK_PASSWORD" in script.err
    person = await logik("matches", "--server", server.url, terminal=True)
    for prompt, answer in ("needs a password.*: ", "wrong"), ("not this server's password.*: ", "sésame"):
        await person.says(prompt)
        person.type(f"{answer}\n")
    assert await person.exit_code() == 0 and "sésame" not in person.out

    link = await play_a_match(logik, server.url, {})
    await until(lambda: "ended: won" in server.program.err)
    assert all(json.loads(line)["level"] for line in server.program.err.splitlines())
    assert not re.search(f"same|12345|0, 1, 2|[0-9a-f]{{32}}|{link[-16:]}", server.program.err)


async def test_a_host_lists_renames_bans_and_erases_while_the_server_runs(host, logik):
    async def players(*arguments):
        program = await logik("players", *arguments, "--db", host.db)
        assert await program.exit_code() == 0, program.err
        await host.clock.advance(1)
        return program.out

    rude, polite = await host.player("Rude100%Ж"), await host.player("Polite")
    earlier = await host.rated(rude, polite, winner=rude)
    await rude.ok("rematch", match=earlier)
    match, tag = await rude.create(), rude.welcome["player"]["tag"]
    await polite.ok("join", match=match)
    listed = json.loads(await players("list", "--find", "%ж", "--json"))["players"]
    assert [(each["player"]["tag"], each["matches"]) for each in listed] == [(tag, 2)]

    assert f"#{tag} is now Renamed#{tag}." in await players("rename", f"Rude#{tag}", "Renamed")
    while (await polite.next("state", match=match))["players"][0]["name"] != "Renamed":
        pass
    await rude.ok("chat", match=match, text="hello")
    assert (await polite.next("chat"))["player"]["name"] == "Renamed"

    await players("ban", " renamed ")
    assert await rude.closed() == 1008 and await polite.result(match) == ("aborted", None, "resigned")
    assert await (await host.connect()).refused("hello", protocol=1, token=rude.token) == "banned"
    assert len((await polite.ok("leaderboard"))["standings"]) == 1
    assert (await polite.ok("rematch", match=earlier))["match"] is None
    await players("unban", tag)
    await host.again(rude)

    await players("erase", tag, "--yes")
    assert await (await host.connect()).refused("hello", protocol=1, token=rude.token) == "bad_token"
    assert "Erased player" in str(await polite.ok("history"))
    assert not [file for file in host.db.parent.glob("*.db*") if re.search(b"Rude100|Renamed", file.read_bytes())]


async def test_a_name_that_several_players_have_changes_nothing(host, logik):
    tags = [(await host.player(name)).welcome["player"]["tag"] for name in ("Ada", "ADA")]
    await host.player(tags[0])
    program = await logik("players", "ban", "ada", "--db", host.db)
    assert await program.exit_code() == 1 and f"Ada#{tags[0]}" in program.err and f"ADA#{tags[1]}" in program.err
    admin = Admin(host.db)
    assert not any(member.banned for member in (await admin.players()).entries)
    assert [member.player.name for member in (await admin.candidates(tags[0])).entries] == ["Ada"]
    assert not (await admin.candidates("Ad")).entries


async def test_a_host_mutes_closes_and_adds_while_the_server_runs(new_process, logik, tmp_path):
    async def players(*arguments):
        program = await logik("players", *arguments, "--db", tmp_path / "process.db")
        assert await program.exit_code() == 0 and program.err == f"Using the database {tmp_path / 'process.db'}.\n"
        return program.out

    server = await new_process()
    await server.player("Rude")
    await players("mute", "rude")
    await players("close")
    assert re.search(r"Rude#.* muted\n.*closed to new players", await players("list"))
    stranger = await logik("play", "--server", server.url)
    assert await stranger.exit_code() == 1 and "closed to new players" in stranger.err
    token, code = re.search(r"  (\w{48})\n.*#player=(\w+)\n", await players("add", "Cy"), re.DOTALL).groups()
    assert [(await server.player(token=each)).welcome["player"]["name"] for each in (token, code, token)] == ["Cy"] * 3
    await server.kill()
    await server.start()
    await server.program.says(r"closed to new players.*\nMuted players: 1")


async def test_a_host_reads_a_report_and_answers_it_with_the_commands_that_it_gives(host, logik):
    async def run(*arguments):
        program = await logik(*arguments)
        assert await program.exit_code() == 0, program.err
        return program.out

    match, ada, bo = await host.duel()
    for text in "you are hopeless", *["gg"] * 40:
        await bo.ok("chat", match=match, text=text)
    await ada.ok("report", match=match)
    listed = await run("players", "reports", "--db", host.db)
    assert f"    Bo#{bo.tag}: you are hopeless\n    40 times, Bo#{bo.tag}: gg\n" in listed
    mute, _rename, _ban, close = (shlex.split(each) for each in re.findall(r" (players .*)", listed))
    assert await run("players", "reports", "--page", 2, "--db", host.db) == "The list has no page 2.\n"
    assert await run(*mute) == f"Bo#{bo.tag} is muted.\n"
    assert await run(*close) == "Report 1 is closed.\n"
    assert re.search(r"reports +Bo#\w+ +closed number 1\n.* mute +Bo#", await run("players", "log", "--db", host.db))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["players", "reports", "--close", "9"], "No open report has the number 9."),
        (["players", "export", "Nobody"], "Nobody has the name or tag 'Nobody'."),
        (["announce", " "], "A message has 1 to 200 characters, and this has 0."),
        (["serve", "--title", "x" * 65], "The title can have at most 64 characters, and this has 65."),
    ],
)
async def test_a_wrong_argument_gets_one_sentence_and_changes_nothing(host, logik, arguments, complaint):
    program = await logik(*arguments, "--db", host.db)
    assert await program.exit_code() != 0 and program.err.splitlines()[-1].startswith(complaint)
    assert not (await Admin(host.db).acts()).entries


async def test_a_host_gives_a_lost_player_a_link_that_works_once(new_process, logik, tmp_path):
    server = await new_process("--public-url", "https://example.org/logik")
    ada = await server.player("Ada")
    program = await logik("players", "link", "ada", "--db", tmp_path / "process.db")
    assert await program.exit_code() == 0
    code = re.search(r"  https://example.org/logik/#player=(\w+)\n$", program.out)[1]
    assert (await server.player(token=code)).tag == ada.tag
    assert await (await server.connect()).refused("hello", protocol=1, token=code) == "bad_token"


@both_databases
async def test_a_hosts_command_makes_no_database(db, logik):
    if isinstance(db, Path):
        db.touch()
    for _ in range(2):
        program = await logik("players", "list", "--json", "--db", db)
        assert await program.exit_code() == 1 and "There is no Logik database" in program.err
        assert "hunter2" not in program.err and not program.out


async def test_restore_makes_a_database_only_when_asked(logik, home, tmp_path):
    backup = shutil.copy(V1 / "database.sqlite", tmp_path)
    for flags in (), ("--db", home / "mistyped" / "server.db"):
        program = await logik("restore", backup, *flags)
        assert await program.exit_code() == 1 and "--create" in program.err and not home.exists()
    program = await logik("restore", backup, "--create")
    assert await program.exit_code() == 0 and (await Admin(home / "logik" / "server.db").players()).entries


async def test_a_hosts_command_does_not_upgrade_the_database_under_an_older_server(db):
    shutil.copy(V1 / "database.sqlite", db)
    with FileLock(f"{db}.lock"), pytest.raises(CannotStart, match="An older Logik is using"):
        await Admin(db).players()
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)


async def test_a_banned_player_is_not_told_to_return(host, logik):
    bo = await host.player("Bo")
    program = await logik("join", await bo.create(), "--server", host.url)
    await Admin(host.db).ban((await bo.next("joined"))["player"]["tag"])
    await host.clock.advance(1)
    assert await program.exit_code() == 1 and "banned" in program.err and "To return" not in program.out


async def test_a_backup_of_a_running_server_restores_over_a_crashed_one(new_process, logik, tmp_path):
    db, copy = tmp_path / "live.db", tmp_path / "copy.db"
    server = await new_process(db=db)
    match, white, black = await server.duel()
    await white.guess(match, 1, BLACK_CODE)

    async def run(*arguments):
        program = await logik(*arguments, "--db", db)
        return await program.exit_code(), program.out + program.err

    assert (await run("backup", copy))[0] == 0 and stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert "already exists" in (await run("backup", copy))[1]
    assert "Another Logik server" in (await run("restore", copy))[1]
    await black.guess(match, 1, WHITE_CODE)
    await server.kill()
    assert "replaced is now" in (await run("restore", copy))[1]

    (notes := tmp_path / "notes.txt").write_text("mine")
    for foreign in notes, tmp_path:
        program = await logik("restore", copy, "--db", foreign)
        assert await program.exit_code() == 1 and "left as it is" in program.err and notes.read_text() == "mine"

    await server.start()
    white, black = await server.again(white), await server.again(black)
    assert (await white.state(match))["prompt"]["seats"] == [1]
    await turn(match, white, black, 1, (BLACK_CODE, MISS))
    assert await white.result(match) == ("won", 0, "cracked")


async def test_a_backup_goes_through_a_pipe_and_makes_no_file_named_dash(host, new_host, logik, tmp_path):
    match, white, _ = await host.duel()
    pipeline = f"cd {tmp_path} && {LOGIK} backup - --db {host.db} | {LOGIK} restore - --db other.db"
    assert await (await logik("-c", pipeline, program="sh")).exit_code() == 0 and not (tmp_path / "-").exists()
    restored = await new_host(db=tmp_path / "other.db")
    assert (await restored.again(white)).welcome["matches"] == [match]
