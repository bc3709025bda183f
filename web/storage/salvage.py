"""Saves what can be read of a database that has a bad page into a new one.

A bad page near the root of a table hides the sound pages below it. So SQLite is given each page in turn as
the root of a table of its own, and the rows that it finds there are told apart by their shape. There are two
such tables, since SQLite has two kinds of page: `rowed` for tables with a rowid, and `keyed` for those
without, and for indexes.
"""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from web.storage import schema
from web.storage.private_files import write_private

_PAGE_COUNT = slice(28, 32)  # in the file's header. Where it is 0, the file's size counts
_ANY_TABLES = """
CREATE TABLE rowed (a, b, c, d, e, f); CREATE TABLE keyed (a, b, c, d, e, f, PRIMARY KEY (a)) WITHOUT ROWID;
"""
_COLUMNS = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
_KINDS = {5: "rowed", 13: "rowed", 2: "keyed", 10: "keyed"}  # by a page's first byte
_KEYS = {"rowed": "rowid", "keyed": "a"}


def is_sound(found: sqlite3.Connection) -> bool:
    """Says whether a database's pages pass SQLite's check, and our tables have only columns that are ours."""
    try:
        with closing(schema.connect(":memory:")) as empty:
            ours = set(empty.execute(_COLUMNS))
        found.execute("PRAGMA writable_schema = RESET")
        strange = {table for table, _ in set(found.execute(_COLUMNS)) - ours}
        health = found.execute("PRAGMA integrity_check(1)").fetchall()
        return health == [("ok",)] and strange.isdisjoint(table for table, _ in ours)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if schema.is_locked(error):  # which is no damage
            raise
        return False


def _table_of(kind: str, row: tuple[object, ...]) -> tuple[str, int] | None:
    """Returns a row's table and its number of columns, or None for an index, a cache, a reign or the feed."""
    match kind, *row:
        case "rowed", str(), _, _, str(), str(), str():
            return "games", 6
        case "rowed", str(), str(), bytes(), *_:
            return "pictures", 3
        case "rowed", str(), str(value), *_:
            return "house_rules" if value.startswith("{") else "settings", 2
        case "rowed", bytes(), int(), *_:
            return "faces", 2
        case "keyed", str(), int(), str() | int() as text, *_:
            return "events" if isinstance(text, str) else "seals", 4
    return None


def _copy_rows(pages: sqlite3.Connection, number: int, kind: str) -> None:
    """Passes each row that can be reached from this page to the SQL function `keep`."""
    pages.executescript(
        f"PRAGMA writable_schema = ON; UPDATE sqlite_master SET rootpage = {number};"
        "PRAGMA writable_schema = RESET"
    )
    query = f"SELECT keep('{kind}', a, b, c, d, e, f) FROM {kind} ORDER BY {_KEYS[kind]}"
    for order in ("ASC", "DESC"):  # up to a bad page from both sides
        with suppress(sqlite3.DatabaseError):
            pages.execute(f"{query} {order}").fetchall()
            return


def readable_part(damaged: sqlite3.Connection) -> bytes:
    """Returns a sound database with every row that can be read, and whose game is still there."""
    with closing(schema.connect(":memory:")) as saved, closing(sqlite3.connect(":memory:")) as pages:

        def keep(kind: str, *row: object) -> None:
            if found := _table_of(kind, row):
                table, count = found
                saved.execute(f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * count)})", row[:count])

        saved.execute("PRAGMA foreign_keys = OFF")  # a game may be found after its moves
        damaged.execute("PRAGMA writable_schema = ON")  # or a bad list of tables would stop the copying
        [(size,)] = damaged.execute("PRAGMA page_size")
        pages.executescript(f"PRAGMA page_size = {size}; {_ANY_TABLES}")
        # A first page that lists only our two tables, and then all the other pages of the damaged file.
        image = bytearray(pages.serialize()[:size]) + damaged.serialize()[size:]
        image[_PAGE_COUNT] = bytes(4)
        pages.deserialize(image)
        pages.create_function("keep", 7, keep)
        for number, first_byte in enumerate(image[::size], 1):
            if kind := _KINDS.get(first_byte):
                _copy_rows(pages, number, kind)
        for table in ("events", "seals", "pictures"):
            saved.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
        saved.commit()
        return saved.serialize()


def replace(file: Path, saved: bytes) -> Path:
    """Puts the saved database in the damaged one's place, and returns where that now lies, untouched."""
    new, aside = Path(f"{file}.new"), Path(f"{file}.damaged-{time.strftime('%Y-%m-%d-%H%M%S')}")
    write_private(new, [saved])
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            os.rename(f"{file}{suffix}", f"{aside}{suffix}")
    new.rename(file)
    return aside
