"""The loaded games, and the only way to change one.

A change is decided within `Games.locked`, and `Games.store` puts it on disk before it shows it. So no screen
shows a move that a crash could lose. A `Game` is frozen, so readers take no lock.

Games are loaded from their logs on demand, and a few stay in a cache. One game is at the table: the camera
scores it, screens follow it, and it never leaves the cache. A game arrives there when it is started or
resumed, or by a move in it while no other game is being played.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.action import Action
from scorer.play.decisions import Outcome, decide, decide_waiting
from scorer.play.table_events import TableEvent, arrival, table_events
from web.storage.changes import ChangeCounter
from web.storage.database import StorageError
from web.storage.feed import Announcement
from web.storage.logs import Logs
from web.storage.pictures import Snapshot
from web.storage.regulars import Regulars
from web.storage.reigns import Reigns

_MOST_LOADED = 8  # more games than the screens in one house look at together
_MOST_LOADED_BYTES = 12_000_000  # of their logs, which take about five times as much in memory
_STILL_PLAYING_SECONDS = 4 * 3600  # after a longer pause, a new start is a new evening


class Games:
    def __init__(
        self,
        logs: Logs,
        reigns: Reigns,
        regulars: Regulars,
        changes: ChangeCounter,
        on_finished: Callable[[str], None],
    ) -> None:
        self.logs = logs
        self._reigns, self._regulars = reigns, regulars
        self._changes, self._on_finished = changes, on_finished
        self.at_table: str | None = None  # the game that the camera scores, and that screens follow
        self.arrivals = 0  # how often a game has come to the table
        self.moves = 0  # how often any game has changed
        self._loaded: dict[str, Game] = {}
        self._bytes: dict[str, int] = {}  # of each one's log, when it was loaded
        self._lock = threading.RLock()
        self._loading = threading.Lock()  # never taken within `_lock`
        if id := logs.last_at_table(time.time() - _STILL_PLAYING_SECONDS):
            with suppress(StorageError):
                self.check_opens(id)
                self.at_table = id

    def _put_at_table(self, id: str, game: Game, events: Sequence[TableEvent] = ()) -> None:
        self.at_table, self.arrivals = id, self.arrivals + 1
        with suppress(StorageError):  # it would only be missed after a restart
            self.logs.store_at_table(id, game.version, Announcement(events, at_table=True))

    def _table_is_free(self) -> bool:
        return not self.at_table or self._loaded[self.at_table].position.current is None

    def _cache(self, id: str, game: Game) -> Game:
        """Caches a game that has just been loaded, evicts the oldest past the limits, and returns the game.

        Throws that format 1 or 2 left waiting behind a question are played first.
        """
        if (caught_up := decide_waiting(game)).events:
            with suppress(StorageError):  # they then wait for the next time that it is opened
                self.logs.append(id, caught_up, Announcement())
                game = caught_up.game
        self._loaded[id], self._bytes[id] = game, self.logs.bytes_of(id)
        evictable = [other for other in self._loaded if other not in (id, self.at_table)]
        for other in evictable:
            if len(self._loaded) > _MOST_LOADED or sum(self._bytes.values()) > _MOST_LOADED_BYTES:
                self._evict(other)
        return game

    def _evict(self, id: str) -> None:
        self._loaded.pop(id, None)
        self._bytes.pop(id, None)

    def _current(self, id: str, read_before: Game) -> Game:
        """Returns the latest version of a game that was read outside the lock. The caller holds the lock."""
        if game := self._loaded.get(id):
            return game
        is_unchanged = read_before.version == self.logs.version_of(id)
        return self._cache(id, read_before if is_unchanged else self.logs.load(id))

    def __getitem__(self, id: str) -> Game:
        """Returns a game, or raises `NoSuchGame` or `StorageError`.

        Its log is replayed outside the lock, so that opening a long game holds up no move in another.
        """
        if game := self._loaded.get(id):
            return game
        with self._loading:
            game = self._loaded.get(id) or self.logs.load(id)
            with self._lock:
                return self._current(id, game)

    def check_opens(self, id: str) -> None:
        """Raises `NoSuchGame` or `StorageError` unless the game can be loaded."""
        self[id]

    def start(self, game: Game, id: str = "") -> str:
        """Stores a new game, brings it to the table, and returns its id."""
        with self._lock:
            id = self._add(id, game.position, Outcome((), game))
            self._cache(id, game)
            self._put_at_table(id, game, [arrival(game)])
        self._changes.bump()
        return id

    def file(self, start: Position, played: Outcome) -> str:
        """Stores a game that was played elsewhere, such as an import, and returns its new id.

        It comes to the table only if it has no move yet, and no other game is being played there.
        """
        with self._lock:
            if not played.events and self._table_is_free():
                return self.start(played.game)
        id = self._add("", start, played)
        with self._lock:
            self._current(id, played.game)
        if played.game.position.current is None:
            self._on_finished(id)
        self._changes.bump()
        return id

    def _add(self, id: str, start: Position, played: Outcome) -> str:
        id, now = id or secrets.token_hex(4), time.time()
        created = min(now, played.events[0].at) if played.events else now
        self.logs.add(id, start, played, created)
        self._regulars.assign_colours(played.game.position.names)
        return id

    def delete(self, id: str) -> None:
        with self._lock:
            self.logs.delete(id)
            self._evict(id)
            self.at_table = None if self.at_table == id else self.at_table
        self._regulars.drop_unused_names()
        self._changes.bump()

    def bring_to_table(self, id: str) -> None:
        game = self[id]
        with self._lock:
            game = self._current(id, game)
            self._put_at_table(id, game, [] if id == self.at_table else [arrival(game)])
        self._changes.bump()

    @contextmanager
    def locked(self, id: str) -> Iterator[Game]:
        """Gives a game as it is now, and lets no other move be made until the block ends."""
        game = self[id]
        with self._lock:
            yield self._current(id, game)

    @contextmanager
    def locked_table(self) -> Iterator[tuple[str, Game] | None]:
        """As `locked`, but gives the game at the table, with its id."""
        with self._lock:
            yield (self.at_table, self._loaded[self.at_table]) if self.at_table else None

    def store(self, id: str, outcome: Outcome, snapshot: Snapshot | None = None) -> None:
        """Stores what has been decided within `locked`, and shows it.

        The `snapshot` and the feed's events go into the same transaction. If the disk refuses, nothing has
        changed.
        """
        before, after = self._loaded[id], outcome.game
        if not outcome.events:
            self._loaded[id] = after  # it may have passed over a sighting
            return
        is_on = after.position.current is not None
        arrives = is_on and id != self.at_table and self._table_is_free()
        events = ([arrival(before)] if arrives else []) + table_events(before, outcome)
        self.logs.append(id, outcome, Announcement(events, arrives or id == self.at_table), snapshot)
        self._loaded[id] = after
        self.moves += 1
        if after.position.names != before.position.names:
            self._regulars.assign_colours(after.position.names)
        if not is_on:
            self._reigns.check_all()
            self._on_finished(id)
        elif arrives:
            self._put_at_table(id, after)
        self._changes.bump()

    def act(self, id: str, action: Action) -> Game:
        """Applies a person's action. A hit is given only during the reign, which the scorer cannot time."""
        with self.locked(id) as game:
            outcome = decide(game, action, time.time())
            if any(event.step == "give_hit" for event in outcome.events):
                self._reigns.check_lasts(id, game)
            self.store(id, outcome)
        return outcome.game

    def begun_since(self, id: str) -> Iterator[Game]:
        """Yields the games that were started after this one, the latest first."""
        yield from (self[later] for later in self.logs.created_after(id))

    def reign_left(self, id: str) -> float:
        """Returns the seconds for which the game's winner may still give hits."""
        return self._reigns.seconds_left(id, self[id])
