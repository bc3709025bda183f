"""How long a winner still reigns. The clock may be set back meanwhile, so it settles as little as it can."""

import sqlite3
import time

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.game.hits import REIGN_SECONDS
from web.storage.database import Database


def crown(connection: sqlite3.Connection, id: str) -> None:
    connection.execute("REPLACE INTO reigns VALUES (?)", [id])


def crown_by_the_clock(connection: sqlite3.Connection, id: str, game: Game) -> None:
    """For a game that was won elsewhere, of which only the times are known."""
    later = "SELECT 1 FROM games WHERE created >= ? AND id != ?"
    if game.hits.crowned_at and not connection.execute(later, (game.hits.crowned_at, id)).fetchone():
        crown(connection, id)


def end_reigns(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM reigns")


class Reigns:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ends: dict[tuple[str, float], float] = {}  # by the monotonic clock, for each crowning

    def _is_cut_short(self, id: str) -> bool:
        return not self._database.read("SELECT 1 FROM reigns WHERE game = ?", id)

    def _time_left(self, id: str, game: Game) -> float:
        """By whichever clock has run further. The monotonic one stands still while a laptop sleeps."""
        crowning, now = (id, game.hits.crowned_at), time.monotonic()
        end = now + game.hits.reign_left(game.position, time.time())
        end = self._ends[crowning] = min(end, self._ends.get(crowning, end))
        return max(0.0, end - now)

    def start_timing(self, id: str, game: Game) -> None:
        self._time_left(id, game)

    def seconds_left(self, id: str, game: Game) -> float:
        return 0.0 if game.position.winner is None or self._is_cut_short(id) else self._time_left(id, game)

    def check_lasts(self, id: str, game: Game) -> None:
        title = game.position.roster.king_title
        if self._is_cut_short(id):
            raise Illegal(f"The next game has started, so the reign of {title} is over.")
        if not self._time_left(id, game):
            raise Illegal(f"The {REIGN_SECONDS // 60} minutes are up, so the reign of {title} is over.")
