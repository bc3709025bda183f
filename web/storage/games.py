"""The games in play. Each change is decided, stored and only then shown, one at a time."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play.actions import Action
from scorer.play.decisions import Outcome, decide
from web.storage.database import StorageError
from web.storage.logs import Logs
from web.storage.pictures import Snapshot
from web.storage.pulse import Pulse

Decision = Callable[[Game, float], Outcome]  # given the game and the time
_MOST_LOADED = 8
_STILL_PLAYING_SECONDS = 4 * 3600  # after a longer pause, a new start is a new evening


class Games:
    def __init__(self, logs: Logs, pulse: Pulse, on_finished: Callable[[str], None]) -> None:
        self.logs, self._pulse, self._on_finished = logs, pulse, on_finished
        self.at_table: str | None = None  # the game that the camera scores, and that screens follow
        self.arrivals = 0  # how often a game has come to the table
        self.moves = 0  # how often any game has changed
        self._loaded: dict[str, Game] = {}
        self._lock = threading.RLock()
        if id := logs.last_at_table(time.time() - _STILL_PLAYING_SECONDS):
            with suppress(StorageError):
                self.check_opens(id)
                self.at_table = id

    def _seat(self, id: str) -> None:
        self.at_table, self.arrivals = id, self.arrivals + 1
        with suppress(StorageError):  # it would only be missed after a restart
            self.logs.note_at_table(id)

    def _table_is_free(self) -> bool:
        return not self.at_table or self[self.at_table].position.current is None

    def _keep(self, id: str, game: Game) -> Game:
        self._loaded[id] = game
        if len(self._loaded) > _MOST_LOADED:
            del self._loaded[next(other for other in self._loaded if other not in (id, self.at_table))]
        return game

    def __getitem__(self, id: str) -> Game:
        if game := self._loaded.get(id):
            return game
        with self._lock:
            return self._loaded.get(id) or self._keep(id, self.logs.load(id))

    def check_opens(self, id: str) -> None:
        """Raises `NoSuchGame` or `StorageError`."""
        self[id]

    def start(self, game: Game, id: str = "") -> str:
        """A new game comes to the table."""
        with self._lock:
            id = self._add(id, game.position, Outcome((), game))
            self._seat(id)
        self._pulse.beat()
        return id

    def file(self, start: Position, played: Outcome) -> str:
        """A game that comes with a log is only filed."""
        if not played.events:
            return self.start(played.game)
        with self._lock:
            id = self._add("", start, played)
        if played.game.position.current is None:
            self._on_finished(id)
        self._pulse.beat()
        return id

    def _add(self, id: str, start: Position, played: Outcome) -> str:
        id, now = id or secrets.token_hex(4), time.time()
        self.logs.add(id, start, played, min(now, played.events[0].at) if played.events else now)
        self._keep(id, played.game)
        return id

    def delete(self, id: str) -> None:
        with self._lock:
            self.logs.delete(id)
            self._loaded.pop(id, None)
            self.at_table = None if self.at_table == id else self.at_table
        self._pulse.beat()

    def bring_to_table(self, id: str) -> None:
        with self._lock:
            self.check_opens(id)
            self._seat(id)
        self._pulse.beat()

    def change(self, id: str, decision: Decision, snapshot: Snapshot | None = None) -> Game:
        with self._lock:
            outcome = decision(self[id], time.time())
            if not outcome.events:
                return outcome.game
            self.logs.append(id, outcome, snapshot)
            self._keep(id, outcome.game)
            self.moves += 1
            if outcome.game.position.current is None:
                self._on_finished(id)
            elif self._table_is_free():
                self._seat(id)
        self._pulse.beat()
        return outcome.game

    def act(self, id: str, action: Action) -> Game:
        def decision(game: Game, now: float) -> Outcome:
            outcome = decide(game, action, now)
            if any(event.step == "give_hit" for event in outcome.events) and not self.reign_left(id):
                title = game.position.roster.king_title
                raise Illegal(f"The next game has started, so the reign of {title} is over.")
            return outcome

        return self.change(id, decision)

    def reign_left(self, id: str) -> float:
        game = self[id]
        left = game.hits.reign_left(game.position, time.time())
        return 0.0 if not left or self.logs.any_begun_since(game.hits.crowned_at, id) else left
