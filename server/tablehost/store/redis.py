"""The store for several nodes: a Stream per table, appended to by one Lua script."""

from collections.abc import Awaitable, Mapping, Sequence
from importlib.resources import files
from secrets import token_hex
from typing import Any

import msgspec
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from tablehost.store.batch import Append, Batcher
from tablehost.store.contract import Appended, CannotOpen, Commit, Store, StoreDown, TableRecord
from tablehost.store.redis_news import News

FORMAT = 1
TIMEOUT = 5
TABLES, TIMERS, SETTINGS = "th:tables", "th:timers", "th:settings"
PARTS = ("table", "log", "receipts", "checkpoints", "checkpoint-seqs", "shelf", "blobs")
RELEASE_BLOB = """
redis.call('SREM', KEYS[1], ARGV[1])
if redis.call('SCARD', KEYS[1]) == 0 then redis.call('UNLINK', KEYS[2]) end
"""


def _key(table: str, part: str) -> str:
    return f"th:{{{table}}}:{part}"


def _blob_keys(key: str) -> tuple[str, str]:
    return f"th:blob:{{{key}}}:users", f"th:blob:{{{key}}}:data"


async def _ask(call: Awaitable[Any]) -> Any:
    try:
        return await call
    except (RedisError, OSError) as error:
        # The error's own text may hold the address, which players have no need of.
        refused = str(error).startswith(("OOM", "MISCONF")) or "maxmemory" in str(error)
        raise StoreDown("Redis is full" if refused else "Redis does not answer") from error


class RedisStore(Store):
    shared = True

    def __init__(self, url: str) -> None:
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
        self._redis: Any = Redis.from_pool(pool)
        self._node = token_hex(4).encode()
        # A registered script loads itself again after NOSCRIPT.
        self._append = self._redis.register_script(files(__package__).joinpath("append.lua").read_text())
        self._batcher = Batcher(self._append_all)
        self._news = News(self._redis, self._on_news)

    async def open(self) -> None:
        try:
            found = int(await self.setting("format", str(FORMAT)))
        except StoreDown as down:
            raise CannotOpen(f"Cannot use the Redis at REDIS_URL: {down.__cause__}") from None
        if found > FORMAT:
            raise CannotOpen("A newer Tablehost wrote this Redis. Upgrade this one to open it.")

    async def close(self) -> None:
        await self._batcher.drain()
        await self._news.close()
        await self._redis.aclose()

    async def ping(self) -> None:
        await _ask(self._redis.hsetnx(SETTINGS, "format", FORMAT))

    async def warnings(self) -> list[str]:
        try:
            config = await self._redis.config_get("append*") | await self._redis.config_get(
                "maxmemory-policy"
            )
        except RedisError:
            return ["Redis hides its settings. Check for appendonly yes, appendfsync always and noeviction."]
        found = []
        if config.get("appendonly") != "yes":
            found.append("Redis has appendonly off: a crash loses everything since its last snapshot.")
        elif config.get("appendfsync") != "always":
            found.append("Redis does not have appendfsync always: a power cut loses the newest commands.")
        if config.get("maxmemory-policy", "").startswith("allkeys"):
            found.append("Redis may evict whole tables when it is full. Set maxmemory-policy noeviction.")
        return found

    async def setting(self, name: str, value: str, *, replace: bool = False) -> str:
        if replace or not await _ask(self._redis.hexists(SETTINGS, name)):
            await _ask((self._redis.hset if replace else self._redis.hsetnx)(SETTINGS, name, value))
        return str((await _ask(self._redis.hget(SETTINGS, name))).decode())

    async def save_table(self, record: TableRecord) -> None:
        key = _key(record.id, "table")
        pipe = self._redis.pipeline().hset(key, "record", msgspec.json.encode(record)).sadd(TABLES, record.id)
        await _ask((pipe.hset(key, "deleted", 1) if record.deleted else pipe.hdel(key, "deleted")).execute())
        await self.tell(record.id, b"")

    async def table(self, table: str) -> TableRecord | None:
        data = await _ask(self._redis.hget(_key(table, "table"), "record"))
        return msgspec.json.decode(data, type=TableRecord) if data else None

    async def tables(self) -> list[TableRecord]:
        pipe = self._redis.pipeline(transaction=False)
        for table in await _ask(self._redis.smembers(TABLES)):
            pipe.hget(_key(table.decode(), "table"), "record")
        records = [msgspec.json.decode(data, type=TableRecord) for data in await _ask(pipe.execute()) if data]
        return sorted(records, key=lambda record: record.created)

    async def purge(self, table: str) -> None:
        pipe = self._redis.pipeline()
        for key in await self.blob_sizes(table):
            pipe.eval(RELEASE_BLOB, 2, *_blob_keys(key), table)
        pipe.unlink(*(_key(table, part) for part in PARTS)).srem(TABLES, table).zrem(TIMERS, table)
        await _ask(pipe.execute())

    async def append(self, table: str, after: str, commit: Commit) -> Appended:
        return await self._batcher.submit((table, after, commit))

    async def _append_all(self, batch: list[Append]) -> list[Appended]:
        # One packed argument costs far less than eight a commit. Lua's MessagePack has no binary type.
        items = [
            (
                *(table, after, str(c.seq), c.id, c.key, c.body.decode()),
                "" if c.wake is None else str(c.wake or 0),
                [(seq, card.decode()) for seq, card in c.shelved],
            )
            for table, after, c in batch
        ]
        outcomes = await _ask(self._append([TIMERS], [self._node, msgspec.msgpack.encode(items)]))
        return [Appended(outcome) for outcome in outcomes]

    async def load(self, table: str, commits: Sequence[Commit]) -> None:
        head = await _ask(self._redis.hget(_key(table, "table"), "head")) or b""
        afters = [head.decode(), *(commit.id for commit in commits)]
        batch = [(table, after, commit) for after, commit in zip(afters, commits, strict=False)]
        if Appended.CONFLICT in await self._append_all(batch):
            raise StoreDown("the table changed while it was being loaded")

    async def read(self, table: str, first: int, count: int) -> list[Commit]:
        entries = await _ask(self._redis.xrange(_key(table, "log"), f"{first}-0", "+", count))
        return [Commit(int(at[:-2]), fields[b"id"].decode(), fields[b"body"]) for at, fields in entries]

    async def heads(self, tables: Sequence[str]) -> list[str | None]:
        pipe = self._redis.pipeline(transaction=False)
        for table in tables:
            pipe.hmget(_key(table, "table"), "head", "deleted")
        return [
            head.decode() if head and not deleted else None for head, deleted in await _ask(pipe.execute())
        ]

    async def receipt(self, table: str, key: str) -> int | None:
        seq = await _ask(self._redis.hget(_key(table, "receipts"), key))
        return int(seq) if seq else None

    async def save_checkpoint(self, table: str, seq: int, data: bytes) -> None:
        pipe = self._redis.pipeline().hset(_key(table, "checkpoints"), seq, data)
        await _ask(pipe.zadd(_key(table, "checkpoint-seqs"), {seq: seq}).execute())

    async def checkpoint(self, table: str, at_most: int) -> bytes | None:
        seqs = await _ask(self._redis.zrevrangebyscore(_key(table, "checkpoint-seqs"), at_most, 0, 0, 1))
        return await _ask(self._redis.hget(_key(table, "checkpoints"), seqs[0])) if seqs else None

    async def shelf(self, table: str, before: int, count: int) -> list[tuple[int, bytes]]:
        key = _key(table, "shelf")
        page = await _ask(self._redis.zrevrangebyscore(key, f"({before}", 0, 0, count, withscores=True))
        whole = await _ask(self._redis.zrevrangebyscore(key, f"({before}", page[-1][1])) if page else []
        return [(int(at), card) for at, _, card in (member.partition(b":") for member in whole)]

    async def put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None:
        pipe = self._redis.pipeline()
        for key, data in blobs.items():
            users, content = _blob_keys(key)
            pipe.sadd(users, table).setnx(content, data).hset(_key(table, "blobs"), key, len(data))
        await _ask(pipe.execute())

    async def blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        found = await _ask(self._redis.mget([_blob_keys(key)[1] for key in keys])) if keys else []
        return {key: data for key, data in zip(keys, found, strict=True) if data is not None}

    async def blob_users(self, key: str) -> list[str]:
        return [table.decode() for table in await _ask(self._redis.smembers(_blob_keys(key)[0]))]

    async def blob_sizes(self, table: str) -> dict[str, int]:
        sizes = await _ask(self._redis.hgetall(_key(table, "blobs")))
        return {key.decode(): int(size) for key, size in sizes.items()}

    async def due(self, now: float) -> list[str]:
        tables = [table.decode() for table in await _ask(self._redis.zrangebyscore(TIMERS, 0, now))]
        return [table for table, head in zip(tables, await self.heads(tables), strict=True) if head]

    async def watch(self, table: str) -> None:
        await self._news.follow(_key(table, "news"))

    async def unwatch(self, table: str) -> None:
        await self._news.unfollow(_key(table, "news"))

    async def tell(self, table: str, note: bytes) -> None:
        await _ask(self._redis.publish(_key(table, "news"), self._node + note))

    def _on_news(self, channel: str, data: bytes) -> None:
        """A message is its sender's id, then a note. Without a note it says "look at the log"."""
        if self.listener is None or data.startswith(self._node):
            return
        table = channel[channel.index("{") + 1 : channel.index("}")]
        if note := data[len(self._node) :]:
            self.listener.heard(table, note)
        else:
            self.listener.log_grew(table)
