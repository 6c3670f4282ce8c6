import os
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from bench.stores import S3, Cluster  # noqa: E402
from tests.support.packages import install_example, install_wheel  # noqa: E402
from tests.support.server import Party, Redis, Server  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

MAX_WORKERS = 8
SLOW_FIXTURES = {"chromium", "start_server", "wheel", "cluster", "s3"}


def pytest_xdist_auto_num_workers(config):
    """Whole folders run in parallel. Tests picked by name or file are too few to pay for workers."""
    if config.option.keyword or not any(Path(arg).is_dir() for arg in config.args):
        return 0
    # One more than there are cores, since many tests wait for a timer or a reconnect.
    return min(os.cpu_count() + 1, MAX_WORKERS)


def pytest_itemcollected(item):
    later_seed = hasattr(item, "callspec") and item.callspec.params.get("seed", 0) != 0
    starts_programs = not SLOW_FIXTURES.isdisjoint(item.fixturenames)
    if later_seed or (starts_programs and not item.get_closest_marker("brief")):
        item.add_marker("slow")
    if "s3" in item.fixturenames:
        item.add_marker("bucket")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on SQLite, shared by the tests that need not kill or configure it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def installed_once(tmp_path_factory, worker_id):
    """`installed_once(install)` is the path that `install(folder)` returned to the first worker to ask."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def installed_once(install):
        note = shared / install.__name__
        with FileLock(f"{note}.lock"):
            if not note.exists():
                note.write_text(str(install(tmp_path_factory.mktemp(install.__name__))))
        return Path(note.read_text())

    return installed_once


@pytest.fixture(scope="session")
def example_env(installed_once):
    """With this environment a server also has the example game, `liars`, which pip has installed."""
    return {"PYTHONPATH": installed_once(install_example)}


@pytest.fixture(scope="session")
def wheel(installed_once):
    """A `launcher` for `start_server`: Tablehost installed from its wheel, outside the checkout."""
    return [installed_once(install_wheel)]


@pytest.fixture(scope="session")
def liars_server(tmp_path_factory, example_env):
    with Server(tmp_path_factory.mktemp("server"), env=example_env) as running:
        yield running


@pytest.fixture
async def party(liars_server, new_party):
    """A new table of the example game, for tests of what every game shares."""
    return await new_party(liars_server, "liars", "demo")


@pytest.fixture(params=["sqlite", "redis"])
def either_server(request, start_server, example_env):
    """A server for this test alone, once on each store."""
    redis = request.getfixturevalue("redis_server") if request.param == "redis" else None
    return start_server(redis=redis, env=example_env)


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts servers for this test alone: `start_server(redis=..., args=[...], env={...})`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Server(tmp_path_factory.mktemp("server"), **options))


@pytest.fixture
def redis_server(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with S3(tmp_path_factory.mktemp("s3")) as running:
        yield running


@pytest.fixture
async def new_party():
    """`await new_party(server, game, template, players=2)` makes a table and joins everyone."""
    async with AsyncExitStack() as stack:
        yield lambda *args, **options: stack.enter_async_context(Party(*args, **options))
