import pytest

from tablehost.store import open_store


@pytest.fixture(params=["sqlite", "redis"])
async def reopen(request, tmp_path):
    """Opens the same store again, after closing it."""
    url = request.getfixturevalue("redis_server").url if request.param == "redis" else None
    opened = []

    async def reopen():
        if opened:
            await opened.pop().close()
        opened.append(await open_store(tmp_path, url))
        return opened[0]

    yield reopen
    await opened.pop().close()


@pytest.fixture
async def store(reopen):
    return await reopen()
