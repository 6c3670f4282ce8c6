from secrets import token_hex

import pytest

from bench.stores import Cluster
from tablehost.store import open_store


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture(
    params=[
        "sqlite",
        "redis",
        pytest.param("cluster", marks=pytest.mark.slow),
        pytest.param("bucket", marks=[pytest.mark.slow, pytest.mark.bucket]),
    ]
)
async def reopen(request, tmp_path, monkeypatch):
    """Opens the same store again, after closing it."""
    url, bucket, opened = None, None, []
    if request.param == "redis":
        url = request.getfixturevalue("redis_server").url
    elif request.param == "cluster":
        url = (cluster := request.getfixturevalue("shared_cluster")).url
        for master in cluster.masters:
            master.client.flushall()
    elif request.param == "bucket":
        for name, value in request.getfixturevalue("s3").settings.items():
            monkeypatch.setenv(name, value)
        bucket = f"s3://tables/{token_hex(4)}"

    async def reopen():
        if opened:
            await opened.pop().close()
        opened.append(await open_store(tmp_path, url, bucket))
        return opened[0]

    yield reopen
    await opened.pop().close()


@pytest.fixture
async def store(reopen):
    return await reopen()
