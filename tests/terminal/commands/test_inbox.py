import json

from tests.support.host import until


async def waiting_inbox(logik, proxy, output, ada, *flags):
    """It has found nothing due."""
    replies = []
    await output("identity", "import", ada.token, "--server", proxy.url)
    proxy.down = lambda message: replies.append(message) or [message]
    program = await logik("inbox", "--wait", "--server", proxy.url, *flags)
    await until(lambda: any("due" in each for each in replies))
    return program


async def test_waiting_ends_at_once_if_something_is_due(host, ada, output):
    await (await host.player("Bo")).create(opponent=ada.tag)
    assert "challenge" in await output("inbox", "--wait")


async def test_waiting_outlasts_a_restart(host, logik, proxy, output):
    ada = await host.player()
    program = await waiting_inbox(logik, proxy, output, ada, "--json")
    await host.restart()
    match = await (await host.player("Bo")).create(opponent=ada.tag)
    assert await program.exit_code() == 0
    assert [each["match"] for each in json.loads(program.out)["challenges"]] == [match]


async def test_a_declined_challenge_is_listed_until_a_person_has_read_it(host, ada, output):
    bo = await host.player("Bo")
    match = await ada.create(opponent=bo.tag)
    await ada.ok("unwatch", match=match)
    await bo.ok("decline", match=match)
    await bo.create(opponent=ada.tag)
    assert [each["match"] for each in json.loads(await output("inbox", "--json"))["missed"]] == [match]
    assert "Bo declined the challenge" in await output("inbox", "--wait")
    assert "Bo declined the challenge" in await output("inbox")
    assert "declined" not in await output("inbox")


async def test_waiting_passes_over_an_untimed_game_alone(host, logik, proxy, output):
    ada = await host.player()
    await ada.create(settings={"mode": "solo"})
    program = await waiting_inbox(logik, proxy, output, ada, "--json")
    await (await host.player("Bo")).create(opponent=ada.tag)
    assert await program.exit_code() == 0 and json.loads(program.out)["challenges"]


async def test_waiting_may_begin_before_the_server_does(host, ada, logik):
    await (await host.player("Bo")).create(opponent=ada.tag)
    await host.stop()
    program = await logik("inbox", "--wait")
    await until(lambda: "Waiting for it" in program.err)
    await host.start()
    assert await program.exit_code() == 0 and "challenge" in program.out
