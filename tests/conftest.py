from contextlib import AsyncExitStack, ExitStack

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.server import Party, Redis, Server  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on SQLite, shared by the tests that need not kill or configure it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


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
