"""Links, recovery codes, signing out and the ways back, through the real command."""

import json
import re

import pytest

from logik_console.folders import data_folder
from tests.support.host import until
from tests.support.screen import Screen

pytestmark = pytest.mark.slow

CODE = r"\w{4}(?:-\w{4}){4}"


@pytest.fixture
def laptop(tmp_path):
    return {"XDG_DATA_HOME": str(tmp_path / "laptop"), "HOME": str(tmp_path / "laptop")}


def saved():
    return (data_folder() / "identities.json").read_text()


async def is_signed_out(host, token):
    return (await (await host.connect()).ask("hello", protocol=1, token=token)).get("code") == "bad_token"


async def test_a_link_adds_a_terminal_once(ada, output, laptop):
    printed = await output("identity", "link")
    link = re.search(r'logik identity import "(.*)"', printed)[1]
    assert ada.token not in printed
    assert f"You are now Ada#{ada.tag}" in await output("identity", "import", link, env=laptop)
    assert "mistyped, used" in await output("identity", "import", link, code=1, env=laptop)


async def test_a_link_is_drawn_as_a_qr_code_at_a_terminal(ada, logik):
    assert await (await logik("identity", "link", terminal=True, env={"TERM": "xterm"})).says("█▀▀▀▀▀█")


@pytest.mark.parametrize(
    "typed", [lambda code: code.upper().split("-"), lambda code: [f" “{code.replace('-', '–')}”. "]]
)
async def test_a_recovery_code_is_read_as_people_type_it(ada, output, laptop, typed):
    code = re.search(CODE, await output("identity", "recovery"))[0]
    assert f"Ada#{ada.tag}" in await output("identity", "import", *typed(code), env=laptop)


async def test_a_recovery_code_is_replaced_only_after_a_yes(host, ada, output, logik):
    code = (await ada.ok("recovery"))["code"]
    assert "add --yes" in await output("identity", "recovery", code=1)
    for answer, exit_code in ("", 1), ("y", 0):
        assert not await is_signed_out(host, code)
        program = await logik("identity", "recovery", terminal=True)
        await program.says("replaces it. Go ahead")
        program.type(f"{answer}\n")
        assert await program.exit_code() == exit_code
    assert await is_signed_out(host, code)


async def test_a_code_is_not_spent_when_it_cannot_be_saved(host, output, default_server):
    code = (await (await host.player()).ok("link"))["code"]
    (data_folder() / "identities.new").mkdir(parents=True)
    assert "Cannot save" in await output("identity", "import", code, code=1)
    assert not await is_signed_out(host, code)


async def test_a_links_code_goes_to_no_other_server(host, proxy, output):
    code = (await (await host.player()).ok("link"))["code"]
    await output("identity", "import", f"{host.url}#player={code}", "--server", proxy.url)
    assert proxy.connections == 0


@pytest.mark.parametrize("command", ["play", "join", "watch", "verify", "chat"])
async def test_no_error_quotes_a_links_secret(logik, command):
    program = await logik(command, "ftp://127.0.0.1/m/abc#player=k3v7-q2m5-x4c6-w2zb-9hd4")
    assert await program.exit_code() == 2 and "k3v7" not in program.out + program.err


async def test_joining_by_a_players_link_returns_to_their_seat(host, logik):
    ada = await host.player()
    match, code = await ada.create(), (await ada.ok("link"))["code"]
    program = await logik("join", f"http://127.0.0.1:{host.port}/m/{match}#player={code}")
    await program.says(f"You are now Ada#{ada.tag}(?s:.*)Waiting for an opponent")
    assert code not in program.out + saved()


async def test_a_listed_device_is_signed_out(host, ada, output):
    phone = await host.player(token=(await ada.ok("link"))["code"], label="Safari, iOS")
    id = re.search(r"(\S+) +Safari, iOS", await output("identity", "devices"))[1]
    assert "not the id" in await output("identity", "sign-out", "nothing", code=1)
    await output("identity", "sign-out", id)
    assert await is_signed_out(host, phone.token)
    assert [each["current"] for each in json.loads(await output("identity", "devices", "--json"))["devices"]] == [True]


async def test_forgetting_signs_out_on_the_server(host, output, default_server):
    await output("identity", "import", (await (await host.player()).ok("link"))["code"])
    token = json.loads(saved())["identities"][0]["token"]
    assert "still have one of these devices" in await output("identity", "forget", code=1)
    await output("identity", "forget", "--yes")
    assert await is_signed_out(host, token) and token not in saved()


async def test_forgetting_the_only_device_warns_that_its_recovery_code_ends_too(ada, output):
    await output("identity", "recovery")
    warning = await output("identity", "forget", "--everywhere", code=1)
    assert "recovery code, which will stop working" in warning and "no other way" in warning and ada.token in saved()


@pytest.mark.parametrize("answer", ["y", "n"])
async def test_forgetting_a_shared_token_asks_whether_it_ends_everywhere(host, ada, logik, answer):
    await host.player(token=ada.token, label="Firefox, Linux")
    program = await logik("identity", "forget", "--yes", terminal=True)
    await program.says("stop working everywhere")
    program.type(f"{answer}\n")
    assert await program.exit_code() == 0 and ada.token not in saved()
    assert await is_signed_out(host, ada.token) == (answer == "y")


async def test_a_player_who_was_imported_twice_is_forgotten_at_once(ada, output):
    await output("identity", "import", (await ada.ok("link"))["code"])
    await output("identity", "forget", "--yes")
    assert json.loads(saved())["identities"] == []


async def test_forgetting_removes_the_draft_of_a_code(host, ada, output, cleanup):
    match = await (await host.player("Bo")).create()
    screen = await Screen.start(cleanup, "join", match)
    await screen.shows("Set your code")
    screen.type("1")
    await until(lambda: any(not each.suffix for each in data_folder().glob("boards/*")))
    await screen.program.kill()
    await output("identity", "forget", "--yes", "--everywhere")
    assert list(data_folder().glob("boards/*")) == []


async def test_a_signed_out_terminal_is_told_the_ways_back(ada, output):
    await ada.ok("sign_out", device=(await ada.ok("devices"))["devices"][0]["device"])
    assert re.search("has been signed out(?s:.*)Played here before", await output("inbox", code=1))


async def test_a_person_is_asked_before_a_namesake_is_made(host, logik, default_server):
    ada = await host.player()
    program = await logik("play", "--invite", "--name", "ada", "--plain", terminal=True)
    await program.says(r"already a player called ada(?s:.*)Played here before\?(?s:.*)Paste a link or a code")
    program.type("nonsense\n")
    await program.says("holds no link(?s:.*)Paste a link or a code")
    code = (await ada.ok("recovery"))["code"]
    program.type(f"{code}\n")
    await program.says("Private invitation")
    assert len((await ada.ok("unfinished"))["matches"]) == 1 and code not in program.out


async def test_a_script_is_told_of_a_namesake_on_standard_error(host, logik, default_server):
    await host.player()
    program = await logik("play", "--invite", "--name", "Ada")
    program.type("quit\n")
    assert await program.exit_code() == 0
    assert "Played here before?" in program.err and "Played here" not in program.out


async def test_a_recovery_code_is_offered_once_there_is_something_to_lose(logik, default_server):
    offers = []
    for flags in ("--bot", "easy"), ("--invite", "--clock", "2d"), ("--bot", "easy"):
        program = await logik("play", *flags, "--plain", terminal=True)
        await program.says("Set your code|Waiting for an opponent")
        program.type("quit\n")
        await program.exit_code()
        offers.append("identity recovery" in program.out)
    assert offers == [False, True, False]


async def test_reading_and_what_is_bound_to_fail_make_no_player(host, output, default_server):
    match, ada, _bo = await host.duel()
    await ada.ok("chat", match=match, text="hello")
    assert "hello" in await output("chat", match, "--name", "Cy")
    for words in ["join"], ["join", match], ["rematch", match], ["chat", "nowhere", "hello"]:
        await output(*words, "--name", "Cy", code=1)
    assert (await (await host.client()).find_players("Cy")).players == ()


@pytest.mark.parametrize(
    "words", ["play --with Nobody", "join {server}/t/{id}", "bot easy {server}/t/{id}", "bot easy {server}/m/{id}"]
)
async def test_naming_what_is_not_there_makes_no_player(host, output, default_server, words):
    typed = words.format(server=f"http://127.0.0.1:{host.port}", id="a" * 16)
    assert "no " in (await output(*typed.split(), "--name", "Cy", code=1)).lower()
    assert (await (await host.client()).find_players("Cy")).players == ()


async def test_a_new_link_mends_the_default_player_after_a_sign_out(ada, output):
    other = (await ada.ok("link"))["code"]
    await output("identity", "import", other)
    phone = await ada.ok("link")
    used = [each["device"] for each in (await ada.ok("devices"))["devices"] if not each["current"]]
    await ada.ok("sign_out", device=used[0])
    assert "--name" not in await output("identity", "import", phone["code"])
    assert f"Ada#{ada.tag}" in await output("identity", "show")


async def test_a_link_with_no_dashes_may_have_words_after_it(host, output):
    ada = await host.player()
    link = f"http://127.0.0.1:{host.port}/#player={(await ada.ok('link'))['code'].replace('-', '')}"
    assert f"You are now Ada#{ada.tag}" in await output("identity", "import", f"Here: {link} see you")
