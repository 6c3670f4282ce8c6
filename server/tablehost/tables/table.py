"""One running table: it decides, commits, and only then tells anyone."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from secrets import token_hex
from typing import TypeVar

import structlog

from tablehost.kit import Act, Game, Json, Rejected, State, Viewer
from tablehost.kit.common.roster import MEMBERS, Member, member_for
from tablehost.kit.common.timers import TIMERS
from tablehost.kit.content.library import LIBRARY
from tablehost.kit.engine.act import Context, NeedsBlobs, NeedsPast, NeedsTime
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.state import Key
from tablehost.kit.engine.viewer import COMPUTER, SERVER
from tablehost.kit.game import Decision
from tablehost.store.contract import BULK_BYTES, Appended, Commit, Store, StoreDown
from tablehost.tables import checkpoints, log, pacing
from tablehost.tables.commits import commit_of
from tablehost.tables.leftovers import free_gently
from tablehost.tables.room import Room, Seat
from tablehost.tables.tasks import Tasks
from tablehost_protocol import CloseCode

T = TypeVar("T")
MAX_CONFLICTS = 100
logger = structlog.get_logger()


def no_such_table() -> Rejected:
    return Rejected("not_found", "There is no such table. It may have been deleted.", noun="table")


def unauthorized() -> Rejected:
    return Rejected("unauthorized", "You are not signed in to this table. Ask the GM for a link.")


def next_deadline(state: State) -> float:
    return min((timer.due for timer in state.all(TIMERS)), default=0)


def _keys_of(event: Event) -> list[Key]:
    return [(change.collection, change.id) for change in event.changes]


class Table:
    def __init__(
        self, id: str, game: Game, position: log.Position, store: Store, limits: Limits, tasks: Tasks
    ) -> None:
        self.id = id
        self.game = game
        self.position = position
        self.store = store
        self.limits = limits
        self.room = Room(game, position.state)
        self.used = time.monotonic()
        self.gone = False
        self.blob_bytes = 0
        self.on_deadline: Callable[[str, float], None] = lambda id, deadline: None
        self._tasks = tasks
        self._lock = asyncio.Lock()
        self._blobs: dict[str, bytes] = {}
        self._pacing = pacing.Pacing(position)
        self._unsure = False
        """An append got no answer, so the log may be ahead even on a store with one node."""

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def idle(self) -> bool:
        return not self.room.audiences and not self._lock.locked()

    async def authenticate(self, token: str) -> Member:
        await self.catch_up()
        member = member_for(self.state, token)
        if member is None:
            raise unauthorized()
        return member

    async def execute(self, sender: str, request: Request, command_id: str = "") -> tuple[int, Json]:
        """Run a command from a member or the server. Returns its `seq` and result once it is stored."""
        command_id = command_id or token_hex(8)
        key = f"{sender}:{command_id}"
        async with self._lock:
            for _ in range(MAX_CONFLICTS):
                if self.gone:
                    raise no_such_table()
                try:
                    decision = await self._decide(sender, request, command_id)
                except Rejected:
                    # This node may be behind, or this may be the retry of a command that succeeded.
                    if await self._catch_up():
                        continue
                    if sender in self.state.rows[MEMBERS.name] and (first := await self._first_answer(key)):
                        return first
                    raise
                limited = not self._may_overfill(sender, request)
                outcome = await self._commit(decision, key, limited=limited, heavy=request.command.heavy)
                if outcome is Appended.OK:
                    return self.state.seq, decision.event.result
                self._unsure = True
                await self._catch_up()
                if outcome is Appended.DUPLICATE and (first := await self._first_answer(key)):
                    return first
        raise Rejected("unavailable", "The table is too busy. Try again.")

    async def ask(self, member: Member, question: Callable[[Act], T]) -> T:
        """Read the table with the library at hand. Nothing is stored."""
        who = Viewer(member.id, member.role)
        async with self._lock:
            return await self._with_needs(
                lambda context: question(Act(self.game, self.state, who, context)), aside=True
            )

    async def view_pieces(self, member: Member) -> list[bytes]:
        async with self._lock:
            return await self._showing(partial(self.room.view_pieces, member))

    async def seat(self, seat: Seat) -> None:
        """Send a socket its snapshot, and from then on its updates."""
        async with self._lock:
            # Its member may have changed while it waited.
            member = self.state.get(MEMBERS, seat.member.id)
            if member is None:
                raise unauthorized()
            seat.member = member
            snapshot = await self._showing(partial(self.room.snapshot, seat))
            if self.gone:
                raise no_such_table()
            self.room.admit(seat, snapshot)

    def shed(self) -> None:
        if not self._lock.locked():
            self.room.shed()

    async def _showing(self, show: Callable[[], T]) -> T:
        try:
            return await asyncio.to_thread(show)
        except asyncio.CancelledError:
            self._start_afresh()
            raise

    async def catch_up(self) -> None:
        if self.store.shared or self._unsure:
            async with self._lock:
                await self._catch_up()
        if self.gone:
            raise no_such_table()

    def tell_deadline(self) -> None:
        self.on_deadline(self.id, next_deadline(self.state))

    def close(self) -> None:
        self.gone = True
        self.room.close(CloseCode.GONE)

    async def _decide(self, sender: str, request: Request, command_id: str) -> Decision:
        who = COMPUTER if sender == COMPUTER.id else SERVER
        if sender != who.id:
            member = self.state.get(MEMBERS, sender)
            if member is None:
                raise unauthorized()
            who = Viewer(member.id, member.role)
        return await self._with_needs(
            lambda context: self.game.decide(self.state, who, request, context, command_id),
            aside=self._pacing.large or request.command.heavy,
        )

    async def _with_needs(self, work: Callable[[Context], T], *, aside: bool) -> T:
        """Rules cannot wait for the store. They stop, what they need is loaded, and they start again."""
        context = Context(time.time(), self.limits, blobs=self._blobs)
        while True:
            pacing.bound(context, self.position, aside=aside)
            try:
                return await asyncio.to_thread(work, context) if aside else work(context)
            except NeedsTime:
                aside = True
            except NeedsBlobs:
                keys = [entry.blob for entry in self.state.all(LIBRARY) if entry.blob not in self._blobs]
                found = await self.store.blobs(keys)
                if keys and not found:
                    raise Rejected(
                        "not_found", "That library entry's data is missing. Import it again."
                    ) from None
                self._blobs.update(found)
                self._pacing.loaded(sum(map(len, found.values())))
                aside = aside or self._pacing.large
            except NeedsPast as needs:
                context.past[needs.seq] = (await log.load(self.store, self.game, self.id, needs.seq)).state

    def _may_overfill(self, sender: str, request: Request) -> bool:
        """A full table can still be joined, and so exported, and its GM can still put it in order."""
        if not request.command.repairs:
            return sender == SERVER.id
        member = self.state.get(MEMBERS, sender)
        return member is None or member.role == "gm"

    async def _commit(self, decision: Decision, key: str, *, limited: bool, heavy: bool) -> Appended:
        position = self.position
        event = decision.event
        aside = heavy or pacing.slow_to_encode(position, len(event.changes))
        if aside:
            commit = await asyncio.to_thread(commit_of, position.state, decision, key, log.encode_gently)
        else:
            commit = commit_of(position.state, decision, key)
        if limited:
            added = len(commit.body) + sum(map(len, decision.blobs.values()))
            self.limits.enforce(
                "max_table_bytes", position.log_bytes + self.blob_bytes + added, "bytes at this table"
            )
        if decision.blobs:
            await self.store.put_blobs(self.id, decision.blobs)
            self.blob_bytes = sum((await self.store.blob_sizes(self.id)).values())
        try:
            outcome = await self.store.append(self.id, position.head, commit)
            if outcome is Appended.OK and pacing.slow_to_apply(len(event.changes)):
                await position.change_aside(decision.apply)
            elif outcome is Appended.OK:
                decision.apply(position.state)
        except BaseException:
            self._unsure = True
            raise
        if outcome is Appended.OK:
            position.moved_to(commit)
            if commit.wake is not None:
                self.tell_deadline()
            await self._publish(decision.event, list(decision.writes))
            if commit.seq % log.CHECKPOINT_EVERY == 0:
                self._tasks.start(self._checkpoint(position, position.copy()))
        if aside:
            free_gently(event.changes, decision.writes)
        return outcome

    async def _publish(self, event: Event, changed: list[Key]) -> None:
        self._pacing.moved(self.position, len(changed))
        slow = self._pacing.large or pacing.slow_to_encode(self.position, len(changed))
        try:
            if slow or not self.room.publish_if_quick(event, changed):
                await self.room.publish_aside(event, changed)
        except asyncio.CancelledError:
            self._start_afresh()
            raise
        except Exception:
            # The event is stored, so its sender must still hear that.
            logger.exception("show failed", table=self.id, command=event.name)
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.room.close(CloseCode.TRY_AGAIN)
        self.room.reset(self.state)

    async def _catch_up(self) -> bool:
        """Apply what other nodes committed. Returns whether there was anything."""
        if self.gone or not (self.store.shared or self._unsure):
            return False
        (head,) = await self.store.heads([self.id])
        behind = head != self.position.head
        if head is None:
            self.close()
        elif behind and not await self._follow_log():
            self.position = await log.load(self.store, self.game, self.id)
            self.room.reset(self.state)
        self._unsure = False
        if behind:
            self.tell_deadline()
        return behind

    async def _follow_log(self) -> bool:
        """False if this node's newest commit is no longer in the log."""
        position, anchored = self.position, False
        async for page in log.pages(self.store, self.id, position.state.seq):
            if not anchored and page.pop(0).id != position.head:
                return False
            anchored = True
            for commit in page:
                await (self._follow_long if len(commit.body) > BULK_BYTES else self._follow)(commit)
        return anchored

    async def _follow(self, commit: Commit) -> None:
        self.game.evolve(self.state, event := log.decode_event(commit.body))
        self.position.moved_to(commit)
        await self._publish(event, _keys_of(event))

    async def _follow_long(self, commit: Commit) -> None:
        event = await asyncio.to_thread(log.decode_event, commit.body)
        changed = await asyncio.to_thread(_keys_of, event)
        await self.position.change_aside(partial(self.game.evolve, event=event))
        self.position.moved_to(commit)
        await self._publish(event, changed)
        free_gently(changed)

    async def _first_answer(self, key: str) -> tuple[int, Json] | None:
        seq = await self.store.receipt(self.id, key)
        if seq is None:
            return None
        if seq > self.state.seq:
            await self._catch_up()
        return seq, (await log.event_at(self.store, self.id, seq)).result

    async def _checkpoint(self, live: log.Position, copy: log.Position) -> None:
        with suppress(StoreDown):
            await checkpoints.save(self.store, self.game, self.id, copy)
        live.outdated_bytes = copy.outdated_bytes
