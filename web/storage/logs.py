"""Games as they are stored: how each began, its events, and a summary for the list of games."""

import sqlite3
from contextlib import suppress
from typing import NamedTuple

import msgspec

from scorer.game.game import Game, advance, begin
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.play.decisions import Outcome
from scorer.rules.settings import Rules
from web.storage.database import Database, StorageError, as_text, from_text, reporting_damage, rules_from_text
from web.storage.pictures import Snapshot, add_picture


class NoSuchGame(LookupError):
    pass


class Summary(msgspec.Struct, frozen=True):
    """What the list of games shows. It is derived, and rewritten with every move."""

    rules: str
    scores: list[tuple[str, int]]
    winner: str | None
    won_at: float = 0.0  # 0 in format 1

    @classmethod
    def of(cls, game: Game) -> "Summary":
        position = game.position
        scores = [(position.name(p), position.standing.scores[p].total) for p in position.roster.seats]
        winner = None if position.winner is None else position.name(position.winner)
        return cls(position.rules.name, scores, winner, game.hits.crowned_at)


class Result(NamedTuple):
    id: str
    summary: Summary


class _Opening(msgspec.Struct, frozen=True):
    """A game's first event. Its copies share that, and no other game does."""

    at: float
    note: str


# CROSS keeps SQLite from reading every event of every game to find the first ones.
_RESULTS = """
SELECT id, played, summary, event FROM games CROSS JOIN events ON game = id AND version = 1
ORDER BY played DESC
"""


def _append(connection: sqlite3.Connection, id: str, outcome: Outcome, now: float) -> None:
    numbered = enumerate(outcome.events, outcome.game.version - len(outcome.events) + 1)
    rows = ((id, version, as_text(event)) for version, event in numbered)
    connection.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
    summary = as_text(Summary.of(outcome.game))
    connection.execute("UPDATE games SET played = ?, summary = ? WHERE id = ?", (now, summary, id))


class Logs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, id: str, start: Position, played: Outcome, now: float) -> None:
        with self._database.transaction() as connection:
            setup = as_text(start.rules), as_text(start.roster)
            connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, '')", (id, now, now, *setup))
            _append(connection, id, played, now)

    def append(self, id: str, outcome: Outcome, snapshot: Snapshot | None = None) -> None:
        with self._database.transaction() as connection:
            _append(connection, id, outcome, outcome.events[-1].at)
            if snapshot:
                add_picture(connection, id, snapshot)

    def check_exists(self, id: str) -> None:
        if not self._database.run("SELECT 1 FROM games WHERE id = ?", id):
            raise NoSuchGame

    def setup(self, id: str) -> tuple[Rules, Roster]:
        for rules, roster in self._database.run("SELECT rules, roster FROM games WHERE id = ?", id):
            return rules_from_text(rules), from_text(roster, Roster)
        raise NoSuchGame

    def events(self, id: str, after: int = 0, count: int = -1) -> list[Event]:
        query = "SELECT event FROM events WHERE game = ? AND version > ? ORDER BY version LIMIT ?"
        decode = msgspec.json.Decoder(Event).decode
        with reporting_damage():
            return [decode(text) for (text,) in self._database.run(query, id, after, count)]

    def load(self, id: str) -> Game:
        try:
            return advance(begin(*self.setup(id)), self.events(id))
        except (ValueError, IndexError) as error:
            raise StorageError(f"This game's log is damaged ({error}). It is untouched.") from None

    def summaries(self) -> list[tuple[str, float, Summary]]:
        """Each game's id, when it was last played and its summary, the latest first."""
        rows = self._database.run("SELECT id, played, summary FROM games ORDER BY played DESC")
        return [(id, played, from_text(summary, Summary)) for id, played, summary in rows]

    def results(self, since: float = 0.0) -> list[Result]:
        """The games won since then, the latest first. One that was imported again counts once."""
        found: dict[tuple[_Opening, str], Result] = {}
        summary_in, opening_in = msgspec.json.Decoder(Summary).decode, msgspec.json.Decoder(_Opening).decode
        with reporting_damage():
            for id, played, summary_text, event in self._database.run(_RESULTS):
                summary = summary_in(summary_text)
                if summary.winner is not None and (summary.won_at or played) >= since:
                    with suppress(ValueError):  # a damaged game is no result
                        found.setdefault((opening_in(event), summary.rules), Result(id, summary))
        return list(found.values())

    def note_at_table(self, id: str) -> None:
        self._database.run("REPLACE INTO settings VALUES ('at_table', ?)", as_text(id))

    def last_at_table(self, played_since: float) -> str | None:
        query = """
            SELECT id FROM games JOIN settings ON name = 'at_table' AND value = '"' || id || '"'
            WHERE played >= ?
        """
        return next((id for (id,) in self._database.run(query, played_since)), None)

    def any_begun_since(self, time: float, other_than: str) -> bool:
        query = "SELECT 1 FROM games WHERE created >= ? AND id != ? LIMIT 1"
        return bool(self._database.run(query, time, other_than))

    def delete(self, id: str) -> None:
        self._database.erase("DELETE FROM games WHERE id = ?", id)
