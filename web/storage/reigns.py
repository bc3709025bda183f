"""How long a winner still reigns. A reign that is over loses its row, so that no clock can bring it back."""

import sqlite3
import time
from contextlib import suppress

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.game.hits import REIGN_SECONDS
from web.storage.database import Database, StorageError

# The move that won the game. Only a win in a later turn counts anew: no correction, nor the same move again.
_WIN = """
SELECT version, coalesce(CAST(json_extract(event, '$.at') AS REAL), 0) FROM events
WHERE game = ? AND instr(event, '"crowns":true') ORDER BY json_extract(event, '$.edit.start') DESC, version
"""


def _win(connection: sqlite3.Connection, id: str) -> tuple[int, float]:
    """Returns the version and the time at which the game was won."""
    return connection.execute(_WIN, [id]).fetchone() or (0, 0.0)


def begin_if_won(connection: sqlite3.Connection, id: str, since: int) -> None:
    """Begins a reign if the game was won after that version."""
    if _win(connection, id)[0] > since:
        connection.execute("REPLACE INTO reigns VALUES (?)", [id])


def begin_if_recent(connection: sqlite3.Connection, id: str) -> None:
    """Begins a reign for a game that was won elsewhere, if by its times one would still be running."""
    _, won = _win(connection, id)
    next_game = connection.execute("SELECT 1 FROM games WHERE created >= ? AND id != ?", (won, id)).fetchone()
    if time.time() < won + REIGN_SECONDS and not next_game:
        begin_if_won(connection, id, 0)


class Reigns:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ends: dict[tuple[str, float], float] = {}  # by the monotonic clock, for each game and win

    def _time_left(self, id: str) -> float:
        """By whichever clock has run further. The monotonic one stands still while a laptop sleeps."""
        with self._database.reading() as connection:
            if not connection.execute("SELECT 1 FROM reigns WHERE game = ?", [id]).fetchone():
                return 0.0
            win, now = (id, won := _win(connection, id)[1]), time.monotonic()
            end = now + won + REIGN_SECONDS - time.time()
            # A win in the future: the clock went back while Zonkcam was not running, by who knows how much.
            end = self._ends[win] = min(end, self._ends.get(win, now if won > time.time() + 1 else end))
            if end <= now:
                with suppress(StorageError):
                    self._database.run("DELETE FROM reigns WHERE game = ?", id)
            return max(0.0, end - now)

    def check_all(self) -> None:
        """Starts timing any new reign, and ends those whose time is up."""
        with suppress(StorageError):
            for (id,) in self._database.read("SELECT game FROM reigns"):
                self._time_left(id)

    def seconds_left(self, id: str, game: Game) -> float:
        has_king = game.position.winner is not None and game.position.rules.hits != "off"
        return self._time_left(id) if has_king else 0.0

    def check_lasts(self, id: str, game: Game) -> None:
        """Raises `Illegal` unless the game's winner still reigns."""
        if not self.seconds_left(id, game):
            raise Illegal(
                f"The reign of {game.position.roster.king_title} is over: "
                f"the {REIGN_SECONDS // 60} minutes are up, or the next game has started."
            )
