import gc
import logging
import os
import signal
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from logik_protocol import languages, translation
from logik_server.solver.priority import lower_priority
from tests.support.host import Host
from tests.support.ports import free_port
from tests.support.programs import Program, ServerProcess
from tests.support.proxy import Proxy
from tests.support.push_service import PushService
from tests.support.services import Postgres, Redis, running

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start the command a hundred times.
os.environ["LANGUAGE"] = "en"  # It comes before any locale that the developer has.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# A suite that is started in the background ignores Ctrl+C, and its programs would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
lower_priority()  # As a solver does, which the tests that run beside it would otherwise starve.
gc.set_threshold(50_000)  # With every screen imported, a collection takes long.
settings.register_profile("logik", derandomize=True, deadline=None, database=None)
settings.load_profile("logik")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test is a new user called sam."""
    for name in "HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("LOGNAME", "sam")
    for name in [name for name in os.environ if name.startswith("LOGIK_")]:
        monkeypatch.delenv(name)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_bug_is_logged(caplog):
    yield
    bugs = [each for each in caplog.get_records("call") if each.exc_info and each.levelno >= logging.ERROR]
    assert not bugs


@pytest.fixture
def speak():
    """Changes the language of this process until the test ends. A test that is a coroutine calls it itself."""
    with translation.in_english():
        yield languages.speak


@pytest.fixture
async def cleanup():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def unused_tcp_port():
    return free_port()


@pytest.fixture
def db(request, tmp_path):
    """A SQLite file, or under `both_databases` also an empty PostgreSQL database."""
    return (
        request.getfixturevalue("postgres_url")
        if getattr(request, "param", "") == "postgres"
        else tmp_path / "logik.db"
    )


@pytest.fixture(scope="session")
def postgres():
    with running(Postgres) as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def redis():
    with running(Redis) as server:
        yield server


@pytest.fixture
def new_host(db, cleanup):
    async def start(db=db, **options):
        host = Host(db, **options)
        cleanup.push_async_callback(host.close)
        return await host.start()

    return start


@pytest.fixture
async def host(new_host):
    return await new_host()


@pytest.fixture
async def proxy(host, cleanup):
    proxy = await Proxy(host.url).start()
    cleanup.push_async_callback(proxy.close)
    return proxy


@pytest.fixture
async def push_service(cleanup):
    service = await PushService().start()
    cleanup.push_async_callback(service.close)
    return service


@pytest.fixture
def logik(cleanup):
    """Starts the real command, and ends it with the test."""

    async def start(*arguments, terminal=False, **options):
        program = await (Program.start_at_terminal if terminal else Program.start)(*arguments, **options)
        cleanup.push_async_callback(program.kill)
        return program

    return start


@pytest.fixture
def new_process(tmp_path, cleanup):
    async def start(*flags, db=None, env=None):
        server = await ServerProcess("--db", db or tmp_path / "process.db", *flags, env=env).start()
        cleanup.push_async_callback(server.close)
        return server

    return start


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped for want of a program.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser's tab costs seconds, so such a test is slow unless it says otherwise."""
    for item in items:
        if "browse" in item.fixturenames and not item.get_closest_marker("quick"):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"This test may not be skipped: {report.longrepr}"
    return report
