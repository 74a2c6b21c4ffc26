import pytest


@pytest.fixture
def output(logik):
    async def run(*arguments, code=0, stdin="", **options):
        program = await logik(*arguments, **options)
        program.type(stdin)
        program.end_input()
        assert await program.exit_code() == code, program.err
        return program.out if code == 0 else program.err

    return run


@pytest.fixture
async def ada(host, output, monkeypatch):
    """A bare peer, whose identity the command line has imported."""
    monkeypatch.setenv("LOGIK_SERVER", host.url)
    ada = await host.player("Ada")
    assert "You are now Ada#" in await output("identity", "import", stdin=f"\ufeff  {ada.token.upper()}\r\n")
    return ada


@pytest.fixture
def default_server(host, monkeypatch):
    monkeypatch.setenv("LOGIK_SERVER", f"127.0.0.1:{host.port}")
