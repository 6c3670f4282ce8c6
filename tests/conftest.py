import os
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.packages import install_example, install_wheel  # noqa: E402
from tests.support.server import Party, Redis, Server  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

MAX_WORKERS = 8


def pytest_xdist_auto_num_workers(config):
    """Whole folders run in parallel. Tests picked by name or file are too few to pay for workers."""
    if config.option.keyword or not any(Path(arg).is_dir() for arg in config.args):
        return 0
    # One more than there are cores, since many tests wait for a timer or a reconnect.
    return min(os.cpu_count() + 1, MAX_WORKERS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on SQLite, shared by the tests that need not kill or configure it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def example_env(tmp_path_factory):
    """With this environment a server also has the example game, `liars`, which pip has installed."""
    return {"PYTHONPATH": install_example(tmp_path_factory.mktemp("example"))}


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """A `launcher` for `start_server`: Tablehost installed from its wheel, outside the checkout."""
    return [install_wheel(tmp_path_factory.mktemp("wheel"))]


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
async def new_party():
    """`await new_party(server, game, template, players=2)` makes a table and joins everyone."""
    async with AsyncExitStack() as stack:
        yield lambda *args, **options: stack.enter_async_context(Party(*args, **options))
