"""One action at a time per channel, and one transaction per action."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.rules.events import Event
from bot.rules.model.actions import Action, CreatureAction, Follow
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError
from bot.rules.model.events import StoodIn
from bot.rules.world.atlas import Atlas
from bot.rules.world.visibility import creatures_seen, public_events
from bot.store.games import DamagedError, Games
from bot.store.records import Entry, Game, Post, Record, Trouble
from bot.store.servers import KEPT_SECONDS
from bot.table import permissions, round_timer
from bot.table.deadlines import PURGE, Deadlines
from bot.table.workers import prepare_threads, resolve

CACHED_GAMES = 256
NO_ENCOUNTER = "There is no encounter here. A GM uses /scene start, /thinice start or /iceberg start."


@dataclass(frozen=True)
class Outcome:
    game: Game
    events: list[Event]  # Secret ones too: for the GM alone.
    post: Post | None


class Table:
    def __init__(self, games: Games, deadlines: Deadlines, now: Callable[[], float]) -> None:
        self.games = games
        self.now = now
        self.on_post: Callable[[Post], None] = lambda _: None
        self.deadlines = deadlines
        self._cache: OrderedDict[int, Game] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._last_id = 0

    async def open(self) -> None:
        prepare_threads()
        self._last_id = await self.games.last_id()
        self.deadlines.set_all(await self.games.wake_times())

    async def find(self, channel_id: int) -> Game | None:
        """The channel's latest game, ended or not, to look at. One that cannot be read counts as none."""
        with suppress(DamagedError):
            return await self._look(channel_id)
        return None

    async def game(self, channel_id: int) -> Game:
        return _required(await self._look(channel_id))

    @asynccontextmanager
    async def hold(self, channel_id: int) -> AsyncIterator[Game]:
        """The channel's game, with nobody else acting on it."""
        async with self._lock(channel_id):
            yield _required(await self._load(channel_id))

    async def start(
        self,
        where: tuple[int, int],
        encounter: Encounter,
        atlas: Atlas,
        entry: Entry,
        earlier: Iterable[Entry] = (),
    ) -> Outcome:
        """`where` is the channel and its server. The entry's user is the GM."""
        channel_id, guild_id = where
        async with self._lock(channel_id):
            previous = None
            with suppress(DamagedError):
                previous = await self._load(channel_id)
            require_free(previous)
            self._last_id += 1
            epoch = previous.record.epoch + 1 if previous else 1
            record = Record(gms=(entry.user or 0,), epoch=epoch, round_began_at=self.now())
            game = Game(self._last_id, channel_id, guild_id, record, encounter, atlas.for_looking())
            return await self.commit(game, entry, new_step=True, earlier=earlier)

    async def play(self, game: Game, user: int, *actions: Action) -> Outcome:
        """The actions make one step. Call while holding the channel, as for `advance` and `commit`."""
        encounter, atlas, events = game.encounter, game.atlas.for_play(), _standing_in(game, user, actions)
        for action in actions:
            permissions.require_may_take(game, user, action)
            encounter, told = await resolve(encounter, atlas, action)
            events += told
        timer = round_timer.after_action(game, encounter, self.now())
        if timer and round_timer.ends_round_early(timer, game.encounter, encounter, actions[-1]):
            encounter, timer, told = await round_timer.end_timed_round(encounter, atlas, timer, self.now())
            events += told
        return await self.advance(game.amended(timer=timer), encounter, atlas, Entry(events, user))

    async def advance(self, game: Game, encounter: Encounter, atlas: Atlas, entry: Entry) -> Outcome:
        """Take a step that can be undone."""
        step, now = game.record.step + 1, self.now()
        if encounter.round != game.encounter.round:
            lasted = int(now - (game.record.round_began_at or now))
            game = game.amended(round_began_at=now, last_round_seconds=lasted)
        after = replace(
            game.amended(step=step, last_step=step), encounter=encounter, atlas=atlas.for_looking()
        )
        return await self.commit(after, entry, new_step=True, previous=game.encounter)

    async def commit(
        self,
        game: Game,
        entry: Entry,
        *,
        new_step: bool = False,
        earlier: Iterable[Entry] = (),
        previous: Encounter | None = None,
    ) -> Outcome:
        post = None
        if public := public_events(entry.events):
            game = game.amended(posts=game.record.posts + 1)
            post = Post(game, public)
        is_over = game.encounter.ended or game.record.trouble is Trouble.CHANNEL_GONE
        closed_at = self.now() if is_over else None
        # If the save fails or is cancelled, only the database knows whether it went through.
        self._cache.pop(game.channel_id, None)
        game = await self.games.save(
            game, entry, new_step=new_step, post=post, closed_at=closed_at, earlier=earlier, previous=previous
        )
        self._remember(game)
        self.deadlines.set(game.channel_id, game.wake_at)
        if closed_at:
            self.deadlines.bring_forward(PURGE, closed_at + KEPT_SECONDS)
        if post:
            self.on_post(post)
        return Outcome(game, entry.events, post)

    async def forget(self, channel_id: int) -> None:
        """After a game was erased from the store."""
        async with self._lock(channel_id):
            self._cache.pop(channel_id, None)

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _look(self, channel_id: int) -> Game | None:
        if game := self._cache.get(channel_id):
            return game
        async with self._lock(channel_id):
            return await self._load(channel_id)

    async def _load(self, channel_id: int) -> Game | None:
        game = self._cache.get(channel_id) or await self.games.latest_in(channel_id)
        if game:
            self._remember(game)
        return game

    def _remember(self, game: Game) -> None:
        self._cache[game.channel_id] = game
        self._cache.move_to_end(game.channel_id)
        if len(self._cache) > CACHED_GAMES:
            self._cache.popitem(last=False)


def _standing_in(game: Game, user: int, actions: Iterable[Action]) -> list[Event]:
    """What a GM does for a player must not read as if the player did it."""
    deeds = [one for one in actions if isinstance(one, CreatureAction | Follow)]
    ids = {creature_id for deed in deeds for creature_id in deed.creatures}
    seen = creatures_seen(game.encounter)
    theirs = [one.who for one in seen if one.id in ids and one.owner not in (None, user)]
    return [StoodIn(theirs[0], len(theirs) - 1, round=game.encounter.round)] if theirs else []


def require_free(previous: Game | None) -> None:
    if previous and not previous.encounter.ended:
        raise RefusedError(
            "An encounter is already running here. Its GM can finish it with /gm end, "
            "or you can start yours in another channel or a thread."
        )


def _required(game: Game | None) -> Game:
    if game is None:
        raise RefusedError(NO_ENCOUNTER)
    return game
