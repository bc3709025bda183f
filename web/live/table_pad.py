"""The scorepad of a live table: the game being played, unless a test throw is awaited."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.outcomes import Outcome
from vision.reader.reading import Reading
from vision.throws.reports import SeenThrow
from web.storage.changes import ChangeCounter
from web.storage.games import Games
from web.storage.pictures import Snapshot
from web.storage.settings import Preferences

_TEST_SECONDS = 60


class TablePad:
    def __init__(self, games: Games, preferences: Preferences, changes: ChangeCounter) -> None:
        self._games, self._preferences, self._changes = games, preferences, changes
        self.test_throw: Reading | None = None
        self.mishap = ""  # why the last throw that was seen could not be scored
        self._testing_until = -math.inf
        self._play_at_test = self._play_so_far

    @property
    def _play_so_far(self) -> int:
        return self._games.arrivals + self._games.moves

    @property
    def testing(self) -> bool:
        """Is a test throw awaited? Any sign of real play ends a test, so that it cannot swallow a throw."""
        return time.monotonic() < self._testing_until and self._play_so_far == self._play_at_test

    @property
    def test_was_cut_short(self) -> bool:
        """Was a test ended by a move or a new game, which may have come from another screen?"""
        return time.monotonic() < self._testing_until and not self.testing

    def start_test(self) -> None:
        self._testing_until, self.test_throw = time.monotonic() + _TEST_SECONDS, None
        self._play_at_test = self._play_so_far
        self._changes.bump()

    def stop_test(self) -> None:
        if self.testing:
            self._testing_until = -math.inf
            self._changes.bump()

    @property
    def position(self) -> Position | None:
        id = self._games.at_table
        return self._games[id].position if id and not self.testing else None

    @property
    def keeps_pictures(self) -> bool:
        return self._preferences.now.keep_pictures

    @property
    def now(self) -> float:
        return time.time()

    @contextmanager
    def locked(self) -> Iterator[Game | None]:
        with self._games.locked_table() as at_table:
            yield at_table[1] if at_table and not self.testing else None

    def write(self, outcome: Outcome, snapshot: Snapshot | None) -> None:
        assert self._games.at_table
        self.mishap = ""
        self._games.store(self._games.at_table, outcome, snapshot)

    def show(self, seen: SeenThrow) -> None:
        self._testing_until, self.test_throw, self.mishap = -math.inf, seen.thrown, ""
        self._changes.bump()

    def fail(self, mishap: str) -> None:
        self.mishap = mishap
        self._changes.bump()
