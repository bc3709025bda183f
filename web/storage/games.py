"""The games in play. Each change is decided, stored and only then shown, one at a time."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence

from scorer.errors import Illegal
from scorer.game.log import Event, Game, advance
from scorer.play.actions import Action, GiveHit
from scorer.play.decisions import decide
from web.storage.pulse import Pulse
from web.storage.store import Store

_MOST_LOADED = 8


class Games:
    def __init__(self, store: Store, pulse: Pulse) -> None:
        self.store, self._pulse = store, pulse
        self.at_table: str | None = None  # the game that the camera scores
        self._loaded: dict[str, Game] = {}
        self._lock = threading.RLock()

    def _keep(self, id: str, game: Game) -> Game:
        self._loaded[id] = game
        if len(self._loaded) > _MOST_LOADED:
            del self._loaded[next(other for other in self._loaded if other not in (id, self.at_table))]
        return game

    def __getitem__(self, id: str) -> Game:
        if game := self._loaded.get(id):
            return game
        with self._lock:
            return self._loaded.get(id) or self._keep(id, self.store.load(id))

    def add(self, start: Game, events: Sequence[Event] = (), id: str = "") -> str:
        """A new game comes to the table. One that comes with a log is only filed."""
        id, game = id or secrets.token_hex(4), advance(start, events)
        with self._lock:
            self.store.add_game(
                id, start, events, game, min(time.time(), events[0].at) if events else time.time()
            )
            self._keep(id, game)
            self.at_table = self.at_table if events else id
        self._pulse.beat()
        return id

    def delete(self, id: str) -> None:
        with self._lock:
            self.store.delete_game(id)
            self._loaded.pop(id, None)
            self.at_table = None if self.at_table == id else self.at_table
        self._pulse.beat()

    def bring_to_table(self, id: str) -> None:
        with self._lock:
            self[id]
            self.at_table = id
        self._pulse.beat()

    def change(
        self,
        id: str,
        decision: Callable[[Game, float], list[Event]],
        picture: tuple[str, bytes] | None = None,
    ) -> Game:
        with self._lock:
            game = self[id]
            events = decision(game, time.time())
            if not events:
                return game
            game = advance(game, events)
            self.store.append(id, events, game, picture)
            self._keep(id, game)
            if not self.at_table and game.position.current is not None:
                self.at_table = id
        self._pulse.beat()
        return game

    def act(self, id: str, action: Action) -> Game:
        def decision(game: Game, now: float) -> list[Event]:
            events = decide(game, action, now)
            if isinstance(action, GiveHit) and not self.reign_left(id):
                raise Illegal(
                    f"The next game has started, so the reign of {game.position.roster.king_title} is over."
                )
            return events

        return self.change(id, decision)

    def reign_left(self, id: str) -> float:
        game = self[id]
        left = game.reign_left(time.time())
        return 0.0 if not left or self.store.game_begun_since(game.crowned_at, id) else left
