"""Everything that is kept: one SQLite file, and a folder of films.

`database` owns the connection, and `schema` the tables. A game is stored as its log, which `logs` reads and
writes and `checksums` verifies. `games` holds the loaded games, and is the only way to change one. `recovery`
saves what it can of one damaged game, and `salvage` of a damaged file. Each other module keeps one kind of
thing.
"""

__all__: list[str] = []
