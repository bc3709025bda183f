"""Each finished game's figures. Working them out takes the coach, so it is done once and kept."""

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

    def _work_out(self, id: str) -> GameFigures:
        game = self._logs.load(id)
        figures = game_figures(game.position)
        with suppress(StorageError):  # a full disk only makes the next time slow too
            self._database.run("REPLACE INTO figures VALUES (?, ?, ?)", id, game.version, as_text(figures))
        return figures

    def _kept(self, ids: Sequence[str]) -> dict[str, GameFigures]:
        kept, decode = {}, msgspec.json.Decoder(GameFigures).decode
        for id, text in self._database.read(_UP_TO_DATE, as_text(ids)):
            with suppress(ValueError):  # it is worked out again
                kept[id] = decode(text)
        return kept

    def of(self, ids: Sequence[str]) -> dict[str, GameFigures]:
        """A game that is damaged, or has just been deleted, is left out."""
        kept, found = self._kept(ids), {}
        for id in ids:
            with suppress(StorageError, NoSuchGame):
                found[id] = kept.get(id) or self._work_out(id)
        return found

    def keep_up(self) -> None:
        """From now on a thread works them out ahead of time, beginning with any that are missing."""
        self._due = queue.SimpleQueue()
        threading.Thread(target=self._work, args=[self._due], name="figures", daemon=True).start()

    def note_finished(self, id: str) -> None:
        if self._due:
            self._due.put(id)

    def _work(self, due: "queue.SimpleQueue[str]") -> None:
        with suppress(StorageError):
            kept = self._kept(ids := [result.id for result in results_of(self._logs.summaries())])
            for id in ids:
                if id not in kept:
                    due.put(id)
        while True:
            with suppress(StorageError, NoSuchGame):
                self._work_out(due.get())
