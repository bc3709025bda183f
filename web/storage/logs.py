"""Games as they are stored: how each began, its events, and a summary for the list of games.

A game's log is its row in `games`, with the first rules and roster, and its rows in `events`. Loading replays
them. Each append also rewrites the summary and extends the checksum, in the same transaction.

A game that fails a check is remembered as damaged until it is deleted or Zonkcam is started again. It is
listed apart, and nothing more is written to it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from zlib import crc32

import msgspec

from scorer.game.audit import LATEST_TIME, audited
from scorer.game.game import Game, advance, begin
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.play.decisions import Outcome
from web.storage import checksums, pictures, reigns
from web.storage.checksums import DamagedGame, NoSuchGame, StoredLog, event_in
from web.storage.database import Database, StorageError, as_text
from web.storage.feed import Announcement, announce
from web.storage.recovery import Recovered, recover_game
from web.storage.summaries import Listed, Summary, summary_in, without_scores

__all__ = ["Logs", "NoSuchGame"]

_LISTED = f"""
SELECT id, max(0, min(CAST(played AS REAL), {LATEST_TIME})), CAST(summary AS BLOB)
FROM games ORDER BY played DESC
"""
_EVENTS = "SELECT CAST(event AS BLOB) FROM events WHERE game = ? AND version > ? ORDER BY version LIMIT ?"
# Many in one statement, since Python gives way to other threads at each, and every move would wait meanwhile.
_ADD_EVENTS = """
INSERT INTO events SELECT ?, ? + key + 1, json_extract(value, '$[0]'), json_extract(value, '$[1]')
FROM json_each(?)
"""
_EVENTS_AT_ONCE = 5_000  # a few megabytes, so that a long import is never held twice as text
# For events from before format 3, in every game but the damaged ones.
_ADD_CHECKSUMS = """
UPDATE events SET checksum = crc32(CAST(event AS BLOB))
WHERE checksum IS NULL AND game NOT IN (SELECT key FROM json_each(?))
"""
# The last hundred, for a disk that has no room to delete them all at once.
_DELETE_SOME_EVENTS = """
DELETE FROM events WHERE game = ?1 AND version > 100
AND version > (SELECT max(version) - 100 FROM events WHERE game = ?1)
"""


def _replayed(log: StoredLog) -> Game:
    """Returns the game after all its events. Where no checksum vouches for them, each is checked instead."""
    rules, roster = checksums.setup_in(log.rules, log.roster)
    events = [event_in(text) for text in log.events]
    if log.is_checksummed:
        return advance(begin(rules, roster), events)
    if log.last_moved > (events[-1].at if events else 0):
        raise DamagedGame("a move is missing")
    return audited(rules, roster, events)


def _store_summary_and_checksum(connection: sqlite3.Connection, id: str, game: Game, checksum: int) -> None:
    connection.execute("UPDATE games SET summary = ? WHERE id = ?", (as_text(Summary.of(game)), id))
    connection.execute("REPLACE INTO seals VALUES (?, ?, ?, 0)", (id, game.version, checksum))


def _append(connection: sqlite3.Connection, id: str, outcome: Outcome) -> None:
    before = outcome.game.version - len(outcome.events)
    checksum = checksums.checksum_at(connection, id, before)
    for first in range(0, len(outcome.events), _EVENTS_AT_ONCE):
        texts = [msgspec.json.encode(event) for event in outcome.events[first : first + _EVENTS_AT_ONCE]]
        rows = as_text([(text.decode(), crc32(text)) for text in texts])
        connection.execute(_ADD_EVENTS, (id, before + first, rows))
        checksum = checksums.checksum(texts, checksum)
    _store_summary_and_checksum(connection, id, outcome.game, checksum)


class Logs:
    """Verifies every game at the start, and gives a checksum to those that an earlier Zonkcam wrote."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._damage: dict[str, str] = {}  # its cause, by game
        for (id,) in database.read("SELECT id FROM games"):
            with suppress(DamagedGame, NoSuchGame):
                if not self.stored(id).is_checksummed:
                    self._rebuild_summary(id)
        with suppress(StorageError), database.transaction() as connection:  # or again next time
            connection.create_function("crc32", 1, crc32)
            connection.execute(_ADD_CHECKSUMS, [as_text(self._damage)])

    @contextmanager
    def _recording_damage(self, id: str) -> Iterator[None]:
        """Remembers the game as damaged, and raises `DamagedGame`, if the block cannot read it."""
        try:
            yield
        except DamagedGame as damage:
            self._damage[id] = damage.cause
            raise
        except checksums.UNREADABLE:
            self._damage[id] = "a part of it makes no sense"
            raise DamagedGame(self._damage[id]) from None

    def add(self, id: str, start: Position, played: Outcome, created: float) -> None:
        """Stores a new game with whatever has been played in it already."""
        row = id, created, created, as_text(start.first_rules), as_text(start.roster)
        with self._database.transaction() as connection:
            connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, '')", row)
            _append(connection, id, played)
            if played.events:
                reigns.begin_if_recent(connection, id)
            else:
                connection.execute("DELETE FROM reigns")  # the next game has started

    def append(
        self, id: str, outcome: Outcome, announcement: Announcement, snapshot: pictures.Snapshot | None = None
    ) -> None:
        """Stores a move's events together with all that follows from them, or nothing."""
        if id in self._damage:
            raise DamagedGame(self._damage[id])
        with self._recording_damage(id), self._database.transaction() as connection:
            _append(connection, id, outcome)
            connection.execute("UPDATE games SET played = ? WHERE id = ?", (outcome.events[-1].at, id))
            announce(connection, id, outcome.game.version, announcement)
            if any(event.crowns for event in outcome.events):
                reigns.begin_if_won(connection, id, outcome.game.version - len(outcome.events))
            if snapshot:
                pictures.add_picture(connection, id, snapshot)

    def check_exists(self, id: str) -> None:
        if not self._database.read("SELECT 1 FROM games WHERE id = ?", id):
            raise NoSuchGame

    def version_of(self, id: str) -> int:
        with self._database.reading() as connection:
            self.check_exists(id)
            return checksums.last_version(connection, id)

    def bytes_of(self, id: str) -> int:
        return int(self._database.read("SELECT total(length(event)) FROM events WHERE game = ?", id)[0][0])

    def stored(self, id: str) -> StoredLog:
        """Returns a game's verified text, without decoding it."""
        with self._recording_damage(id), self._database.reading() as connection:
            return checksums.stored_log(connection, id)

    def events(self, id: str, after: int, count: int) -> list[Event]:
        """Returns up to `count` of a game's events, from the one after that version on."""
        with self._recording_damage(id):
            return [event_in(text) for (text,) in self._database.read(_EVENTS, id, after, count)]

    def load(self, id: str) -> Game:
        with self._recording_damage(id):
            return _replayed(self.stored(id))

    def _rebuild_summary(self, id: str) -> Summary:
        """Replays a game, stores its summary and checksum anew, and returns the summary."""
        with self._recording_damage(id):
            game = _replayed(log := self.stored(id))
        with suppress(StorageError), self._database.transaction() as connection:  # or again next time
            if self.version_of(id) == game.version:
                _store_summary_and_checksum(connection, id, game, log.checksum)
                if not log.is_checksummed:
                    reigns.begin_if_recent(connection, id)
        return Summary.of(game)

    def summaries(self) -> list[Listed]:
        """Lists the games that are not damaged, the latest first."""
        listed = []
        for id, played, text in self._database.read(_LISTED):
            if id not in self._damage:
                with suppress(DamagedGame, NoSuchGame):
                    listed.append(Listed(id, played, summary_in(text) or self._rebuild_summary(id)))
        return listed

    def created_after(self, id: str) -> list[str]:
        """Returns the ids of the sound games that were started after this one, the latest first."""
        query = """
            SELECT id FROM games WHERE created > (SELECT created FROM games WHERE id = ?)
            ORDER BY created DESC
        """
        return [later for (later,) in self._database.read(query, id) if later not in self._damage]

    def damaged(self) -> list[Listed]:
        """Lists the damaged games, with their names where those can be read, and without scores."""
        rows = self._database.read(_LISTED) if self._damage else []
        return [Listed(id, played, without_scores(text)) for id, played, text in rows if id in self._damage]

    def recover(self, id: str) -> Recovered:
        self.check_exists(id)
        return recover_game(self._database, id)

    def store_at_table(self, id: str, version: int, announcement: Announcement) -> None:
        with self._database.transaction() as connection:
            connection.execute("REPLACE INTO settings VALUES ('at_table', ?)", [as_text(id)])
            announce(connection, id, version, announcement)

    def last_at_table(self, played_since: float) -> str | None:
        """Returns the id of the game that was last at the table, if it has been played since that time."""
        query = """
            SELECT id FROM games JOIN settings ON name = 'at_table' AND value = '"' || id || '"'
            WHERE played >= ?
        """
        return next((id for (id,) in self._database.read(query, played_since)), None)

    def delete(self, id: str) -> None:
        parts = pictures.DELETE_SOME.format("game = ?"), _DELETE_SOME_EVENTS
        self._database.erase("DELETE FROM games WHERE id = ?", id, parts=parts)
        self._damage.pop(id, None)
