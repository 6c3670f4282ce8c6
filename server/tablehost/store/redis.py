"""The store for several nodes: a Stream per table, appended to by one Lua script."""

from collections.abc import Awaitable, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from secrets import token_hex
from typing import Any

import msgspec
import structlog
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ReadOnlyError, RedisError

from tablehost.store.batch import Append, Batcher
from tablehost.store.contract import Appended, CannotOpen, Commit, StoreDown, TableRecord, size_of
from tablehost.store.pieces import PIECE, PiecedStore
from tablehost.store.redis_news import FAILURES, News

FORMAT = 2
TIMEOUT = 5
TABLES, TIMERS, SETTINGS = "th:tables", "th:timers", "th:settings"
PARTS = ("table", "log", "receipts", "checkpoints", "checkpoint-seqs", "shelf", "blobs", "wake")
logger = structlog.get_logger()
RELEASE_BLOB = """
redis.call('SREM', KEYS[1], ARGV[1])
if redis.call('SCARD', KEYS[1]) == 0 then redis.call('UNLINK', KEYS[2]) end
"""


def table_key(table: str, part: str) -> str:
    return f"th:{{{table}}}:{part}"


def _blob_keys(key: str) -> tuple[str, str]:
    name = key if key.startswith(PIECE) else f"{{{key}}}"
    return f"th:blob:{name}:users", f"th:blob:{name}:data"


def _client(url: str) -> Any:
    try:
        # One retry replaces a pooled connection that died with a restart of Redis.
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=32,
            timeout=TIMEOUT,
            socket_timeout=TIMEOUT,
            socket_connect_timeout=TIMEOUT,
            retry=Retry(NoBackoff(), 1),
            protocol=2,
        )
    except ValueError as error:
        raise CannotOpen(f"REDIS_URL is not usable: {error}") from None
    return Redis.from_pool(pool)


async def is_cluster(url: str) -> bool:
    with suppress(*FAILURES):  # Opening the store says what is wrong.
        async with _client(url) as redis:
            return bool((await redis.info("cluster")).get("cluster_enabled"))
    return False


class RedisStore(PiecedStore):
    shared = True
    _News = News

    def __init__(self, url: str, *, guest: bool = False) -> None:
        """A `guest`, such as a backup, leaves an older format as it is until it stores a piece."""
        self._guest = guest
        self._format = FORMAT
        self._redis = self._connect(url)
        self._node = token_hex(4).encode()
        # A registered script loads itself again after NOSCRIPT.
        self._script = self._redis.register_script(files(__package__).joinpath("append.lua").read_text())
        self._batcher = Batcher(self._append_all)
        self._news = self._News(self._redis, self._on_news)

    def _connect(self, url: str) -> Any:
        return _client(url)

    async def _ask(self, call: Awaitable[Any]) -> Any:
        try:
            return await call
        except FAILURES as error:
            if isinstance(error, ReadOnlyError) and isinstance(self._redis, Redis):
                # After a failover the address leads to the new master, but open connections do not.
                logger.warning("Redis has become a replica. Connecting to REDIS_URL again.")
                await self._redis.connection_pool.disconnect()
            # The error's own text may hold the address, which players have no need of.
            refused = str(error).startswith(("OOM", "MISCONF")) or "maxmemory" in str(error)
            raise StoreDown("Redis is full" if refused else "Redis does not answer") from error

    async def open(self) -> None:
        try:
            self._format = int(await self.setting("format", str(FORMAT)))
            if self._format < FORMAT and not self._guest:
                await self._upgrade()
        except StoreDown as down:
            raise CannotOpen(f"Cannot use the Redis at REDIS_URL: {down.__cause__}") from None
        if self._format > FORMAT:
            raise CannotOpen("A newer Tablehost wrote this Redis. Upgrade this one to open it.")

    async def _upgrade(self) -> None:
        """Format 2 has pieces. An older node that is still running would take their notes for the values."""
        followed: set[bytes] = set()
        with suppress(*FAILURES):  # Hosted Redis may hide it.
            followed.update(await self._news.followed(table_key("*", "news")))
        in_use = any(table_key(one.id, "news").encode() in followed for one in await self.tables())
        if int(await self.setting("format", "1")) < FORMAT:
            if in_use:
                raise CannotOpen("An older Tablehost is still using this Redis. Stop every older node first.")
            await self.setting("format", str(FORMAT), replace=True)
        self._format = FORMAT

    async def close(self) -> None:
        await self._batcher.drain()
        await self._news.close()
        await self._redis.aclose()

    async def ping(self) -> None:
        await self._ask(self._redis.hsetnx(SETTINGS, "format", FORMAT))

    async def warnings(self) -> list[str]:
        """Hosted Redis often hides CONFIG, and INFO tells two of the three."""
        known: dict[str, Any] = {}
        found = []
        with suppress(RedisError):
            known |= await self._redis.info()
        with suppress(RedisError):
            known |= await self._redis.config_get("appendfsync")
        if known.get("aof_enabled") == 0:
            found.append("Redis has appendonly off: a crash loses everything since its last snapshot.")
        elif "appendfsync" not in known:
            found.append(
                "Redis hides its settings. Check for appendonly yes, appendfsync always and noeviction."
            )
        elif known["appendfsync"] != "always":
            found.append("Redis does not have appendfsync always: a power cut loses the newest commands.")
        if known.get("maxmemory_policy", "").startswith("allkeys"):
            found.append("Redis may evict whole tables when it is full. Set maxmemory-policy noeviction.")
        return found

    async def setting(self, name: str, value: str, *, replace: bool = False) -> str:
        if replace or not await self._ask(self._redis.hexists(SETTINGS, name)):
            await self._ask((self._redis.hset if replace else self._redis.hsetnx)(SETTINGS, name, value))
        return str((await self._ask(self._redis.hget(SETTINGS, name))).decode())

    async def stored_setting(self, name: str) -> str | None:
        found = await self._ask(self._redis.hget(SETTINGS, name))
        return None if found is None else str(found.decode())

    async def save_table(self, record: TableRecord) -> None:
        key = table_key(record.id, "table")
        pipe = self._redis.pipeline().hset(key, "record", msgspec.json.encode(record)).sadd(TABLES, record.id)
        await self._ask(
            (pipe.hset(key, "deleted", 1) if record.deleted else pipe.hdel(key, "deleted")).execute()
        )
        await self.tell(record.id, b"")

    async def table(self, table: str) -> TableRecord | None:
        data = await self._ask(self._redis.hget(table_key(table, "table"), "record"))
        return msgspec.json.decode(data, type=TableRecord) if data else None

    async def tables(self) -> list[TableRecord]:
        pipe = self._redis.pipeline(transaction=False)
        for table in await self._ask(self._redis.smembers(TABLES)):
            pipe.hget(table_key(table.decode(), "table"), "record")
        records = [
            msgspec.json.decode(data, type=TableRecord) for data in await self._ask(pipe.execute()) if data
        ]
        return sorted(records, key=lambda record: record.created)

    async def _erase(self, table: str) -> None:
        pipe = self._redis.pipeline()
        for part in PARTS:
            pipe.execute_command("UNLINK", table_key(table, part))  # A cluster's `unlink` is not queued.
        await self._ask(pipe.srem(TABLES, table).zrem(TIMERS, table).execute())

    def _append(self, table: str, after: str, commit: Commit) -> Awaitable[Appended]:
        return self._batcher.submit((table, after, commit))

    async def _append_all(self, batch: list[Append]) -> list[Appended]:
        return await self._run_script([TIMERS], batch)

    async def _run_script(self, keys: list[str], batch: list[Append]) -> list[Appended]:
        # One packed argument costs far less than eight a commit. Lua's MessagePack has no binary type.
        items = [
            (
                *(table, after, str(c.seq), c.id, c.key, c.body.decode()),
                "" if c.wake is None else str(c.wake or 0),
                [(seq, card.decode()) for seq, card in c.shelved],
            )
            for table, after, c in batch
        ]
        outcomes = await self._ask(self._script(keys, [self._node, msgspec.msgpack.encode(items)]))
        return [Appended(outcome) for outcome in outcomes]

    async def _load(self, table: str, commits: Sequence[Commit]) -> None:
        head = await self._ask(self._redis.hget(table_key(table, "table"), "head")) or b""
        afters = [head.decode(), *(commit.id for commit in commits)]
        batch = [(table, after, commit) for after, commit in zip(afters, commits, strict=False)]
        if Appended.CONFLICT in await self._append_all(batch):
            raise StoreDown("the table changed while it was being loaded")

    async def _read(self, table: str, first: int, count: int) -> list[Commit]:
        entries = await self._ask(self._redis.xrange(table_key(table, "log"), f"{first}-0", "+", count))
        return [Commit(int(at[:-2]), fields[b"id"].decode(), fields[b"body"]) for at, fields in entries]

    async def heads(self, tables: Sequence[str]) -> list[str | None]:
        pipe = self._redis.pipeline(transaction=False)
        for table in tables:
            pipe.hmget(table_key(table, "table"), "head", "deleted")
        return [
            head.decode() if head and not deleted else None
            for head, deleted in await self._ask(pipe.execute())
        ]

    async def receipt(self, table: str, key: str) -> int | None:
        seq = await self._ask(self._redis.hget(table_key(table, "receipts"), key))
        return int(seq) if seq else None

    async def _save_checkpoint(self, table: str, seq: int, data: bytes) -> None:
        pipe = self._redis.pipeline().hset(table_key(table, "checkpoints"), seq, data)
        await self._ask(pipe.zadd(table_key(table, "checkpoint-seqs"), {seq: seq}).execute())

    async def _checkpoint(self, table: str, at_most: int) -> bytes | None:
        seqs = await self._ask(
            self._redis.zrevrangebyscore(table_key(table, "checkpoint-seqs"), at_most, 0, 0, 1)
        )
        return await self._ask(self._redis.hget(table_key(table, "checkpoints"), seqs[0])) if seqs else None

    async def _checkpoint_at(self, table: str, seq: int) -> bytes | None:
        kept: bytes | None = await self._ask(self._redis.hget(table_key(table, "checkpoints"), seq))
        return kept

    async def checkpoint_seqs(self, table: str) -> list[int]:
        return list(map(int, await self._ask(self._redis.zrange(table_key(table, "checkpoint-seqs"), 0, -1))))

    async def _drop_checkpoint(self, table: str, seq: int) -> None:
        pipe = self._redis.pipeline().zrem(table_key(table, "checkpoint-seqs"), seq)
        await self._ask(pipe.hdel(table_key(table, "checkpoints"), seq).execute())

    async def shelf(self, table: str, before: int, count: int) -> list[tuple[int, bytes]]:
        key = table_key(table, "shelf")
        page = await self._ask(self._redis.zrevrangebyscore(key, f"({before}", 0, 0, count, withscores=True))
        whole = await self._ask(self._redis.zrevrangebyscore(key, f"({before}", page[-1][1])) if page else []
        return [(int(at), card) for at, _, card in (member.partition(b":") for member in whole)]

    async def _put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None:
        if self._format < FORMAT and any(key.startswith(PIECE) for key in blobs):
            await self._upgrade()
        pipe = self._redis.pipeline()
        for key, data in blobs.items():
            users, content = _blob_keys(key)
            pipe.sadd(users, table).setnx(content, data).hset(table_key(table, "blobs"), key, size_of(data))
        await self._ask(pipe.execute())

    async def _release_blobs(self, table: str, keys: Sequence[str]) -> None:
        pipe = self._redis.pipeline()
        for key in keys:
            pipe.eval(RELEASE_BLOB, 2, *_blob_keys(key), table)
        await self._ask(pipe.hdel(table_key(table, "blobs"), *keys).execute())

    async def _replace_blob(self, key: str, data: bytes) -> None:
        await self._ask(self._redis.set(_blob_keys(key)[1], data, xx=True))

    async def _blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        pipe = self._redis.pipeline(transaction=False)
        for key in keys:
            pipe.get(_blob_keys(key)[1])
        found = await self._ask(pipe.execute())
        return {key: data for key, data in zip(keys, found, strict=True) if data is not None}

    async def blob_users(self, key: str) -> list[str]:
        return [table.decode() for table in await self._ask(self._redis.smembers(_blob_keys(key)[0]))]

    async def _blob_sizes(self, table: str) -> dict[str, int]:
        sizes = await self._ask(self._redis.hgetall(table_key(table, "blobs")))
        return {key.decode(): int(size) for key, size in sizes.items()}

    async def due(self, now: float) -> list[str]:
        tables = await self._waking(now)
        return [table for table, head in zip(tables, await self.heads(tables), strict=True) if head]

    async def _waking(self, now: float) -> Sequence[str]:
        return [table.decode() for table in await self._ask(self._redis.zrangebyscore(TIMERS, 0, now))]

    async def watch(self, table: str) -> None:
        await self._news.follow(table_key(table, "news"))

    async def unwatch(self, table: str) -> None:
        await self._news.unfollow(table_key(table, "news"))

    async def tell(self, table: str, note: bytes) -> None:
        await self._ask(self._redis.publish(table_key(table, "news"), self._node + note))

    def _on_news(self, channel: str, data: bytes) -> None:
        """A message is its sender's id, then a note. Without a note it says "look at the log"."""
        if self.listener is None or data.startswith(self._node):
            return
        table = channel[channel.index("{") + 1 : channel.index("}")]
        if note := data[len(self._node) :]:
            self.listener.heard(table, note)
        else:
            self.listener.log_grew(table)
