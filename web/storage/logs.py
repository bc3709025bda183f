"""Games as they are stored: how each began, its events, and a summary for the list of games."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from scorer.errors import TooNew
from scorer.game.audit import LATEST_TIME, audited
from scorer.game.game import Game, advance, begin
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.play.decisions import Outcome
from scorer.rules.house_rules import stored_rules
from web.storage import reigns
from web.storage.database import Database, StorageError, as_text
from web.storage.newer import noticing_newer
from web.storage.pictures import Snapshot, add_picture
from web.storage.seals import (
    DamagedGame,
    NoSuchGame,
    StoredLog,
    checksum,
    checksum_at,
    last_version,
    stored_log,
)
from web.storage.summaries import Listed, Result, Summary, without_scores

__all__ = ["Logs", "NoSuchGame"]

_LISTED = f"""
SELECT id, max(0, min(CAST(played AS REAL), {LATEST_TIME})), CAST(games.summary AS BLOB), seals.summary
FROM games LEFT JOIN seals ON game = id ORDER BY played DESC
"""
_FIRST_EVENT = "SELECT CAST(event AS BLOB) FROM events WHERE game = ? AND version = 1"
_event_in = msgspec.json.Decoder(Event).decode
_summary_in = msgspec.json.Decoder(Summary).decode


class _Opening(msgspec.Struct, frozen=True):
    """A game's first event. Its copies share that, and no other game does."""

    at: float
    note: str


def _replayed(log: StoredLog) -> Game:
    rules = stored_rules(msgspec.json.decode(log.rules, type=dict[str, Any]))
    roster, events = msgspec.json.decode(log.roster, type=Roster), [_event_in(text) for text in log.events]
    if log.is_sealed:
        return advance(begin(rules, roster), events)
    if log.last_moved > (events[-1].at if events else 0):
        raise DamagedGame("a move is missing")
    return audited(rules, roster, events)


def _seal(connection: sqlite3.Connection, id: str, game: Game, log_checksum: int) -> None:
    summary = as_text(Summary.of(game))
    connection.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, id))
    seal = id, game.version, log_checksum, checksum([summary.encode()])
    connection.execute("REPLACE INTO seals VALUES (?, ?, ?, ?)", seal)


def _append(connection: sqlite3.Connection, id: str, events: list[bytes], game: Game) -> None:
    before = game.version - len(events)
    log_checksum = checksum(events, checksum_at(connection, id, before))
    texts = as_text([event.decode() for event in events])  # one statement, however long an import is
    connection.execute(
        "INSERT INTO events SELECT ?, ? + key + 1, value FROM json_each(?)", (id, before, texts)
    )
    _seal(connection, id, game, log_checksum)


def _texts(outcome: Outcome) -> list[bytes]:
    return [msgspec.json.encode(event) for event in outcome.events]


class Logs:
    """It checks every game as it opens, and seals those that an earlier Zonkcam wrote."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._damage: dict[str, str] = {}  # its cause, by game
        for (id,) in database.read("SELECT id FROM games"):
            with suppress(DamagedGame, NoSuchGame):
                if not self.stored(id).is_sealed:
                    self._summed_up_again(id)

    @contextmanager
    def _noting_damage(self, id: str) -> Iterator[None]:
        try:
            with noticing_newer():
                yield
        except DamagedGame as damage:
            self._damage[id] = damage.cause
            raise
        except (ValueError, IndexError, KeyError, RecursionError) as error:
            cause = "a part of it makes no sense"
            if isinstance(error, TooNew):
                cause += f", unless {error}"
            self._damage[id] = cause
            raise DamagedGame(cause) from None

    def add(self, id: str, start: Position, played: Outcome, now: float) -> None:
        setup, events = (as_text(start.rules), as_text(start.roster)), _texts(played)
        with self._database.transaction() as connection:
            connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, '')", (id, now, now, *setup))
            _append(connection, id, events, played.game)
            if events:
                reigns.crown_by_the_clock(connection, id, played.game)
            else:
                reigns.end_reigns(connection)

    def append(self, id: str, outcome: Outcome, snapshot: Snapshot | None = None) -> None:
        if id in self._damage:
            raise DamagedGame(self._damage[id])
        with self._noting_damage(id), self._database.transaction() as connection:
            _append(connection, id, _texts(outcome), outcome.game)
            connection.execute("UPDATE games SET played = ? WHERE id = ?", (outcome.events[-1].at, id))
            if any(event.crowns for event in outcome.events):
                reigns.crown(connection, id)
            if snapshot:
                add_picture(connection, id, snapshot)

    def check_exists(self, id: str) -> None:
        if not self._database.read("SELECT 1 FROM games WHERE id = ?", id):
            raise NoSuchGame

    def version_of(self, id: str) -> int:
        with self._database.reading() as connection:
            self.check_exists(id)
            return last_version(connection, id)

    def bytes_of(self, id: str) -> int:
        return int(self._database.read("SELECT total(length(event)) FROM events WHERE game = ?", id)[0][0])

    def stored(self, id: str) -> StoredLog:
        with self._noting_damage(id), self._database.reading() as connection:
            return stored_log(connection, id)

    def events(self, id: str, after: int, count: int) -> list[Event]:
        query = (
            "SELECT CAST(event AS BLOB) FROM events WHERE game = ? AND version > ? ORDER BY version LIMIT ?"
        )
        with self._noting_damage(id):
            return [_event_in(text) for (text,) in self._database.read(query, id, after, count)]

    def load(self, id: str) -> Game:
        with self._noting_damage(id):
            return _replayed(self.stored(id))

    def _summed_up_again(self, id: str) -> Summary:
        with self._noting_damage(id):
            game = _replayed(log := self.stored(id))
        with suppress(StorageError), self._database.transaction() as connection:  # or again next time
            if self.version_of(id) == game.version:
                _seal(connection, id, game, log.checksum)
                if not log.is_sealed:
                    reigns.crown_by_the_clock(connection, id, game)
        return Summary.of(game)

    def summaries(self) -> list[Listed]:
        """Of the games that are not damaged, the latest first."""
        listed = []
        for id, played, text, sealed in self._database.read(_LISTED):
            if id not in self._damage:
                with suppress(DamagedGame, NoSuchGame):
                    summary = _summary_in(text) if checksum([text]) == sealed else self._summed_up_again(id)
                    listed.append(Listed(id, played, summary))
        return listed

    def damaged(self) -> list[Listed]:
        rows = self._database.read(_LISTED) if self._damage else []
        return [
            Listed(id, played, without_scores(text)) for id, played, text, _ in rows if id in self._damage
        ]

    def results(self, since: float = 0.0) -> list[Result]:
        """The games won since then, the latest first. One that was imported again counts once."""
        found: dict[tuple[_Opening, str], Result] = {}
        opening_in = msgspec.json.Decoder(_Opening).decode
        for id, played, summary in self.summaries():
            if summary.winner is not None and (summary.won_at or played) >= since:
                with suppress(DamagedGame), self._noting_damage(id):
                    for (event,) in self._database.read(_FIRST_EVENT, id):
                        found.setdefault((opening_in(event), summary.rules), Result(id, summary))
        return list(found.values())

    def note_at_table(self, id: str) -> None:
        self._database.run("REPLACE INTO settings VALUES ('at_table', ?)", as_text(id))

    def last_at_table(self, played_since: float) -> str | None:
        query = """
            SELECT id FROM games JOIN settings ON name = 'at_table' AND value = '"' || id || '"'
            WHERE played >= ?
        """
        return next((id for (id,) in self._database.read(query, played_since)), None)

    def delete(self, id: str) -> None:
        self._database.erase("DELETE FROM games WHERE id = ?", id)
        self._damage.pop(id, None)
