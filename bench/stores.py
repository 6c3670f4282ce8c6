"""A real Redis Cluster and a real S3 server, on loopback."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

import obstore
import redis
from obstore.exceptions import BaseError
from obstore.store import S3Store

from bench.processes import Process, Redis, free_port, program

SLOTS = 16384


def _until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(redis.RedisError):
            if holds():
                return
        time.sleep(0.05)
    raise RuntimeError(f"The cluster did not {what}.")


def _ask(node: Redis, *command: object) -> Any:
    return node.client.execute_command("CLUSTER", *command)  # type: ignore[no-untyped-call]


class Cluster(ExitStack):
    """Three masters, each with a replica. It stands in for a `Redis` as a server's store."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        args = (
            "--cluster-enabled",
            "yes",
            "--cluster-node-timeout",
            "5000",
            "--repl-diskless-sync-delay",
            "0",
        )
        self._buses = [free_port() for _ in range(6)]
        self.nodes = [Redis(folder / str(bus), (*args, "--cluster-port", str(bus))) for bus in self._buses]
        self.url = self.nodes[0].url

    def __enter__(self) -> Self:
        for node in self.nodes:
            self.enter_context(node)
        for index, master in enumerate(self.nodes[:3]):
            _ask(master, "SET-CONFIG-EPOCH", index + 1)
            _ask(master, "ADDSLOTSRANGE", index * SLOTS // 3, (index + 1) * SLOTS // 3 - 1)
        for node in self.nodes:
            for other, bus in zip(self.nodes, self._buses, strict=True):
                if other is not node:
                    _ask(node, "MEET", "127.0.0.1", other.port, bus)
        for master, replica in zip(self.nodes[:3], self.nodes[3:], strict=True):
            _until(lambda: _ask(replica, "REPLICATE", _ask(master, "MYID")), "meet")  # noqa: B023
        self.settle()
        return self

    def settle(self) -> None:
        """Wait until every node knows every other, and each replica follows its master."""

        def ready(node: Redis) -> bool:
            known, role = _ask(node, "NODES"), node.client.info("replication")
            linked = role.get("master_link_status", "up") == "up"
            whole = b"cluster_state:ok" in _ask(node, "INFO") and b"fail" not in known
            return linked and whole and known.count(b"slave") == 3

        _until(lambda: all(map(ready, self.nodes)), "settle")

    @property
    def masters(self) -> list[Redis]:
        running = [node for node in self.nodes if node.process.poll() is None]
        return [node for node in running if node.client.info("replication")["role"] == "master"]

    def master_of(self, table: str) -> Redis:
        slot = _ask(self.masters[0], "KEYSLOT", table)
        (port,) = (to[1] for low, high, to, *_ in _ask(self.masters[0], "SLOTS") if low <= slot <= high)
        return next(node for node in self.nodes if node.port == port)

    def _replica_of(self, table: str) -> Redis:
        port = self.master_of(table).port
        return next(node for node in self.nodes if node.client.info("replication").get("master_port") == port)

    def hand_over(self, table: str) -> None:
        """A planned failover, in which the replica first gets everything."""
        self.settle()
        replica = self._replica_of(table)
        _until(lambda: replica in self.masters or not _ask(replica, "FAILOVER"), "hand over")
        self.settle()

    def fail_over(self, table: str) -> None:
        """Kill a table's master, wait for its replica to take over, and start the old one again."""
        self.settle()
        master, replica = self.master_of(table), self._replica_of(table)
        written = master.client.info("replication")["master_repl_offset"]
        _until(lambda: replica.client.info("replication")["slave_repl_offset"] >= written, "catch up")
        master.kill()
        _until(lambda: len(self.masters) == 3, "fail over")
        master.start()
        self.settle()

    def move_slot(self, table: str) -> None:
        """To another master, a key at a time, as `redis-cli --cluster reshard` does."""
        source = self.master_of(table)
        target = next(node for node in self.masters if node is not source)
        slot, new = _ask(source, "KEYSLOT", table), _ask(target, "MYID")
        _ask(target, "SETSLOT", slot, "IMPORTING", _ask(source, "MYID"))
        _ask(source, "SETSLOT", slot, "MIGRATING", new)
        while keys := _ask(source, "GETKEYSINSLOT", slot, 1):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)
            time.sleep(0.05)
        for node in (target, *self.masters):
            _ask(node, "SETSLOT", slot, "NODE", new)
        self.settle()


class _Filer(Process):
    """The part of SeaweedFS that keeps the files."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.grpc = free_port()

    def command(self) -> list[str]:
        ports = [f"-{one}.port{kind}={free_port()}" for one in ("master", "volume") for kind in ("", ".grpc")]
        ports += (f"-filer.port={self.port}", f"-filer.port.grpc={self.grpc}")
        small = ("-master.volumeSizeLimitMB=256", "-volume.max=40", "-volume.minFreeSpace=0")
        alone = ("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.peers=none", "-master.telemetry=false")
        return [program("weed"), "server", "-filer", f"-dir={self.folder}", *alone, *small, *ports]

    def ready(self) -> bool:
        return True


class S3(Process):
    """SeaweedFS with one bucket, whose S3 side can be killed and started. A server needs `settings`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._filer = _Filer(folder)
        self.settings = {
            "TABLEHOST_BUCKET": "s3://tables/test",
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ALLOW_HTTP": "true",
            "AWS_ACCESS_KEY_ID": "tablehost",
            "AWS_SECRET_ACCESS_KEY": "secret-for-tests",
        }
        self.env |= self.settings
        self.bucket = S3Store(
            "tables",
            endpoint=self.url,
            access_key_id=self.settings["AWS_ACCESS_KEY_ID"],
            secret_access_key=self.settings["AWS_SECRET_ACCESS_KEY"],
            client_options={"allow_http": True},
            retry_config={"max_retries": 0},
        )

    def command(self) -> list[str]:
        ports = (f"-port={self.port}", f"-port.grpc={free_port()}", "-port.iceberg=0")
        filer = f"-filer=127.0.0.1:{self._filer.port}.{self._filer.grpc}"
        return [program("weed"), "s3", "-ip.bind=127.0.0.1", filer, *ports]

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self._filer)
            self.start()
            stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._filer.kill()

    def ready(self) -> bool:
        """The first upload makes the bucket. SeaweedFS holds the second back until it has settled."""
        with suppress(BaseError):
            return all(obstore.put(self.bucket, f"ready/{n}", b"yes") for n in range(2))
        return False
