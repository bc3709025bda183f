"""The small picture that each camera throw keeps."""

import sqlite3
from typing import NamedTuple

from web.storage.database import Database

MOST_PICTURE_BYTES = 100_000_000  # in all, since each backup has them and each start checks their pages
# A few at a time, for a full disk. The braces take a condition.
DELETE_SOME = "DELETE FROM pictures WHERE rowid IN (SELECT rowid FROM pictures WHERE {} LIMIT 5)"
_DROP_OLDEST = """
DELETE FROM pictures WHERE rowid IN (
    SELECT rowid FROM (SELECT rowid, sum(length(jpeg)) OVER (ORDER BY rowid DESC) AS held FROM pictures)
    WHERE held > ?)
"""


class Snapshot(NamedTuple):
    name: str
    jpeg: bytes


def add_picture(connection: sqlite3.Connection, id: str, snapshot: Snapshot) -> None:
    """Stores a picture within its throw's transaction, and drops the oldest past the limit."""
    connection.execute("INSERT INTO pictures VALUES (?, ?, ?)", (id, *snapshot))
    connection.execute(_DROP_OLDEST, [MOST_PICTURE_BYTES])


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, id: str, name: str) -> bytes | None:
        rows = self._database.read("SELECT jpeg FROM pictures WHERE game = ? AND name = ?", id, name)
        return rows[0][0] if rows else None

    def has(self, id: str, name: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM pictures WHERE game = ? AND name = ?", id, name))

    def reassign(self, id: str, new_id: str) -> None:
        """Gives one game's pictures to another game."""
        self._database.run("UPDATE pictures SET game = ? WHERE game = ?", new_id, id)

    def delete_all(self) -> None:
        self._database.erase("DELETE FROM pictures", parts=[DELETE_SOME.format("true")])
