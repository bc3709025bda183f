"""A cache of each finished game's figures, such as its best turn and how well each player chose.

Computing them asks the coach about every turn, so it is done once, and the result is stored with the game's
version. In the server a thread does that ahead of time. Whatever is still missing is computed when it is
asked for.
"""

import queue
import threading
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from scorer.reports.figures import GameFigures, game_figures
from web.storage.database import Database, StorageError, as_text
from web.storage.logs import Logs, NoSuchGame
from web.storage.summaries import results_of

_UP_TO_DATE = """
SELECT game, CAST(figures AS BLOB) FROM figures
WHERE game IN (SELECT value FROM json_each(?))
AND version = (SELECT version FROM seals WHERE seals.game = figures.game)
"""


class Figures:
    def __init__(self, database: Database, logs: Logs) -> None:
        self._database, self._logs = database, logs
        self._due: queue.SimpleQueue[str] | None = None

    def _compute(self, id: str) -> GameFigures:
        game = self._logs.load(id)
        figures = game_figures(game.position)
        with suppress(StorageError):  # a full disk only makes the next time slow too
            self._database.run("REPLACE INTO figures VALUES (?, ?, ?)", id, game.version, as_text(figures))
        return figures

    def _cached(self, ids: Sequence[str]) -> dict[str, GameFigures]:
        """Returns those of these games' stored figures that are up to date."""
        cached, decode = {}, msgspec.json.Decoder(GameFigures).decode
        for id, text in self._database.read(_UP_TO_DATE, as_text(ids)):
            with suppress(ValueError):  # it is worked out again
                cached[id] = decode(text)
        return cached

    def of(self, ids: Sequence[str]) -> dict[str, GameFigures]:
        """Returns these games' figures by id, less any game that is damaged or has just been deleted."""
        cached, found = self._cached(ids), {}
        for id in ids:
            with suppress(StorageError, NoSuchGame):
                found[id] = cached.get(id) or self._compute(id)
        return found

    def keep_up(self) -> None:
        """Starts the thread that computes figures ahead of time, beginning with any that are missing."""
        self._due = queue.SimpleQueue()
        threading.Thread(target=self._work, args=[self._due], name="figures", daemon=True).start()

    def schedule(self, id: str) -> None:
        """Queues a game that has just ended for that thread, if it runs."""
        if self._due:
            self._due.put(id)

    def _work(self, due: "queue.SimpleQueue[str]") -> None:
        with suppress(StorageError):
            ids = [result.id for result in results_of(self._logs.summaries())]
            cached = self._cached(ids)
            for id in ids:
                if id not in cached:
                    due.put(id)
        while True:
            with suppress(StorageError, NoSuchGame):
                self._compute(due.get())
