"""How long a winner still reigns, and so may give hits.

A reign is a row in `reigns`, from the win until the next game starts or its time is up. One that is over
loses its row, so that no clock can bring it back.

It is timed by two clocks, and ends by whichever has run further. The wall clock can be set back. The
monotonic one cannot, but it stands still while a laptop sleeps, and starts afresh with the computer. So it
may count too little, but never too much, and a deadline by it can safely be stored for the next start.
"""

import math
import sqlite3
import time
from contextlib import suppress

import msgspec

from scorer.errors import Illegal
from scorer.game.game import Game
from scorer.game.hits import REIGN_SECONDS
from web.storage.database import Database, StorageError, as_text

_Win = tuple[str, float]  # a game's id, and when it was won
_DEADLINES = "reign_deadlines"  # their row in `settings`
_SLACK_SECONDS = 1  # by which a win may seem to lie ahead, after a small correction of the clock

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
        self._deadlines: dict[_Win, float] = {}  # by the monotonic clock, of the reigns timed in this run
        self._stored: dict[_Win, float] = {}  # the same, as the database has them
        for (text,) in database.read("SELECT CAST(value AS BLOB) FROM settings WHERE name = ?", _DEADLINES):
            with suppress(ValueError):
                self._stored = dict(msgspec.json.decode(text, type=list[tuple[_Win, float]]))

    def _deadline(self, win: _Win) -> float:
        """Returns when a reign ends, on the monotonic clock. It only ever moves closer."""
        now, seconds_since = time.monotonic(), time.time() - win[1]
        if win not in self._deadlines:
            # A win in the future: the clock went back while Zonkcam was not running, by who knows how much.
            self._deadlines[win] = now if seconds_since < -_SLACK_SECONDS else self._stored.get(win, math.inf)
        self._deadlines[win] = min(self._deadlines[win], now + REIGN_SECONDS - seconds_since)
        return self._deadlines[win]

    def _store_deadlines(self) -> None:
        """Stores the deadline of each game that has a reign, and drops all others."""
        reigning = {id for (id,) in self._database.read("SELECT game FROM reigns")}
        kept = {win: end for win, end in (self._stored | self._deadlines).items() if win[0] in reigning}
        self._database.run("REPLACE INTO settings VALUES (?, ?)", _DEADLINES, as_text(list(kept.items())))
        self._stored = kept

    def _time_left(self, id: str) -> float:
        """Returns the seconds left of a game's reign, and deletes its row if there are none."""
        with self._database.reading() as connection:
            if not connection.execute("SELECT 1 FROM reigns WHERE game = ?", [id]).fetchone():
                return 0.0
            win = id, _win(connection, id)[1]
            left = self._deadline(win) - time.monotonic()
            with suppress(StorageError):
                if left <= 0:
                    self._database.run("DELETE FROM reigns WHERE game = ?", id)
                elif win not in self._stored:
                    self._store_deadlines()
            return max(0.0, left)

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
