"""All the tables on this node: creating, opening, waking, and letting idle ones go."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from secrets import token_hex, token_urlsafe
from weakref import WeakValueDictionary

import msgspec

from tablehost.kit import Command, Json, replace
from tablehost.kit.common.knocks import AskBack, Withdraw
from tablehost.kit.common.roster import INFO, INVITES, CreateTable, Join, MakeLink, digest
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.viewer import SERVER
from tablehost.store.contract import Commit, Store, TableRecord
from tablehost.tables import log
from tablehost.tables.catalog import game_named
from tablehost.tables.deadlines import Deadlines
from tablehost.tables.leftovers import give_memory_back
from tablehost.tables.presence import ROLL_CALL_SECONDS, Gestures
from tablehost.tables.table import Table, next_deadline, no_such_table
from tablehost.tables.tasks import Tasks
from tablehost.tables.workers import Workers

KEEP_DELETED_SECONDS = 30 * 24 * 3600
LOG_POLL_SECONDS = 2
SWEEP_SECONDS = 10


def _is_past_saving(record: TableRecord) -> bool:
    """Its purge may have begun."""
    return bool(record.deleted and record.deleted < time.time() - KEEP_DELETED_SECONDS)


class Registry:
    def __init__(self, store: Store, limits: Limits, idle_seconds: float = 300) -> None:
        self.store = store
        self.limits = limits
        self.tasks = Tasks()
        self.workers = Workers(limits)
        self.open: dict[str, Table] = {}
        self.gestures: dict[str, Gestures] = {}
        self._idle_seconds = idle_seconds
        self._loading: dict[str, asyncio.Future[Table]] = {}
        self._in_use: WeakValueDictionary[str, Table] = WeakValueDictionary()
        """A slow upload may still hold a table that was let go. Two copies would not hear of each other."""
        self.deadlines = Deadlines(store, self.tasks, self.table)
        self._behind: set[str] = set()
        store.listener = self

    def start(self) -> None:
        self.deadlines.start()
        self.tasks.every(min(self._idle_seconds, SWEEP_SECONDS), self._release_idle)
        self.tasks.every(SWEEP_SECONDS, self.workers.release)
        self.tasks.every(3600, self._purge_deleted)
        if self.store.shared:
            self.tasks.every(LOG_POLL_SECONDS, self._poll_logs)
            self.tasks.every(ROLL_CALL_SECONDS, self._roll_call)

    async def stop(self) -> None:
        await self.tasks.stop()
        await self.workers.release(0)

    async def create(self, game_name: str, name: str, template: str | None, id: str = "") -> Json:
        game, id = game_named(game_name), id or token_hex(6)
        state, context = game.empty(), Context(time.time(), self.limits)
        decision = game.decide(state, SERVER, Request(CreateTable(name, template)), context, "create")
        decision.apply(state)
        await self.store.put_blobs(id, decision.blobs)
        first = Commit(
            1, token_hex(6), msgspec.json.encode(decision.event), "server:create", wake=next_deadline(state)
        )
        await self.store.append(id, "", first)
        await self.store.save_table(TableRecord(id, game.name, state.one(INFO).name, context.now))
        return {"id": id, "invites": (await self.table(id)).state.one(INVITES).codes}

    async def table(self, id: str) -> Table:
        table = self.open.get(id)
        if table is None or table.gone:
            if id not in self._loading:
                self._loading[id] = self.tasks.start(self._load(id))
                self._loading[id].add_done_callback(lambda _: self._loading.pop(id))
            table = await asyncio.shield(self._loading[id])
        table.used = time.monotonic()
        return table

    async def records(self) -> list[TableRecord]:
        """Under today's names: the store learns of a new one only when its table leaves memory."""
        return [
            replace(record, name=self.open[record.id].state.one(INFO).name)
            if record.id in self.open
            else record
            for record in await self.store.tables()
        ]

    async def join(self, table: Table, invite: str, name: str) -> Json:
        return await self._with_token(table, partial(Join, invite, name))

    async def knock(self, table: Table, invite: str, member: str) -> Json:
        return await self._with_token(table, partial(AskBack, invite, member))

    async def withdraw_knock(self, table: Table, token: str) -> None:
        await table.execute(SERVER.id, Request(Withdraw(digest(token))))

    async def _with_token(self, table: Table, command: Callable[[str], Command]) -> Json:
        """A token starts with its table's id, so that routes without one can find the table."""
        token = f"{table.id}.{token_urlsafe(24)}"
        _, result = await table.execute(SERVER.id, Request(command(digest(token))))
        return {**result, "token": token}

    async def personal_link(self, table: Table, sender: str, member: str) -> str:
        invite = token_urlsafe(18)
        await table.execute(sender, Request(MakeLink(member, digest(invite))))
        return invite

    async def set_deleted(self, id: str, deleted: bool) -> None:
        record = await self.store.table(id)
        if record is None or _is_past_saving(record):
            raise no_such_table()
        name = (await self.table(id)).state.one(INFO).name if not record.deleted else record.name
        await self.store.save_table(replace(record, name=name, deleted=time.time() if deleted else None))
        if deleted and id in self.open:
            self.open[id].close()

    def log_grew(self, table: str) -> None:
        if table in self.open and table not in self._behind:
            self._behind.add(table)
            self.tasks.start(self._catch_up(self.open[table]))

    def heard(self, table: str, note: bytes) -> None:
        if table in self.gestures:
            self.gestures[table].heard(note)

    async def _catch_up(self, table: Table) -> None:
        self._behind.discard(table.id)
        await table.catch_up()

    async def _load(self, id: str) -> Table:
        record = await self.store.table(id)
        if record is None or record.deleted:
            raise no_such_table()
        table = self._in_use.get(id)
        if table is None or table.gone:
            game = game_named(record.game)
            position = await log.load(self.store, game, id)
            await asyncio.to_thread(log.share_strings, position.state)
            table = self._in_use[id] = Table(id, game, position, self.store, self.limits, self.tasks)
        table.blob_bytes = sum((await self.store.blob_sizes(id)).values())
        table.on_deadline = self.deadlines.note
        table.tell_deadline()
        self.open[id] = table
        self.gestures[id] = Gestures(table, self.tasks)
        await self.store.watch(id)
        return table

    async def _poll_logs(self) -> None:
        """Pub/sub may lose a message, so each log that someone watches is looked at now and then."""
        tables = [table for table in self.open.values() if not table.idle]
        for table, head in zip(tables, await self.store.heads([table.id for table in tables]), strict=True):
            if head != table.position.head:
                self.log_grew(table.id)

    async def _roll_call(self) -> None:
        for id, gestures in list(self.gestures.items()):
            if id in self.open and not self.open[id].idle:
                await gestures.roll_call()

    async def _release_idle(self) -> None:
        for id in (ids := list(self.open)):
            await self._release_if_idle(self.open[id])
        if ids and not self.open:
            give_memory_back()

    async def _release_if_idle(self, table: Table) -> None:
        table.shed()
        if not table.idle:
            table.used = time.monotonic()
        elif time.monotonic() - table.used > self._idle_seconds:
            del self.open[table.id], self.gestures[table.id]
            await self.store.unwatch(table.id)
            record, name = await self.store.table(table.id), table.state.one(INFO).name
            if record and record.name != name:
                await self.store.save_table(replace(record, name=name))

    async def _purge_deleted(self) -> None:
        for record in await self.store.tables():
            if _is_past_saving(record):
                await self.store.purge(record.id)
