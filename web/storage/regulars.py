"""What is known of the players from game to game: each one's colour, and which spellings are one person.

A person is known by a key, which is their name as it is read: "ann" and "Ann" have the same. Merging leaves
every score sheet as it was written, so it can always be taken back.
"""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from scorer.errors import Illegal, Malformed
from scorer.text import as_read
from web.storage.database import StorageError
from web.storage.logs import Logs
from web.storage.settings import Preferences

COLOURS = ("coral", "sky", "lime", "lilac", "yellow", "mint", "pink", "orange", "periwinkle", "sand")
_as_read = lru_cache(maxsize=4096)(as_read)  # the records ask for the same few names thousands of times


def _least_used(taken: Iterable[int], elsewhere: Iterable[int] = ()) -> int:
    """Returns the colour that is least used at this table, and then among everybody."""
    here, everywhere = Counter(taken), Counter(elsewhere)
    return min(range(len(COLOURS)), key=lambda colour: (here[colour], everywhere[colour]))


class Regulars:
    def __init__(self, preferences: Preferences, logs: Logs) -> None:
        self._preferences, self._logs = preferences, logs
        self._changing = threading.RLock()
        self._assign_colours(game.summary.names for game in reversed(logs.summaries()))

    def keys_of(self, names: Sequence[str]) -> list[str]:
        """Returns whom each name at one table stands for. Two spellings that sit together are two people."""
        merged, own = dict(self._preferences.now.merged), [_as_read(name) for name in names]
        keys = [merged.get(key, key) for key in own]
        return [key if keys.count(key) == 1 else alone for key, alone in zip(keys, own, strict=True)]

    def key_of(self, name: str) -> str:
        """Returns whom a name stands for."""
        return self.keys_of([name])[0]

    def spellings_of(self, key: str) -> list[str]:
        """Returns the other spellings that count for a person, as they are read."""
        return [spelling for spelling, target in self._preferences.now.merged if target == key]

    def colours_of(self, names: Sequence[str]) -> list[int]:
        """Returns the colours at one table. Of two with the same, the newer player borrows a free one."""
        keys, chosen = self.keys_of(names), dict[int, int]()
        for key, colour in self._preferences.now.colours:
            if key in keys and colour in range(len(COLOURS)) and colour not in chosen.values():
                chosen[keys.index(key)] = colour
        for player in range(len(keys)):
            if player not in chosen:
                chosen[player] = _least_used(chosen.values())
        return [chosen[player] for player in range(len(keys))]

    def _assign_colours(self, tables: Iterable[Sequence[str]]) -> None:
        """Gives each newcomer at these tables a colour to keep, taking the tables in order."""
        with self._changing, suppress(StorageError):  # on a full disk, colours last for one game
            colours = dict(self._preferences.now.colours)
            for keys in map(self.keys_of, tables):
                for key in keys:
                    if key not in colours:
                        taken = [colours[other] for other in keys if other in colours]
                        colours[key] = _least_used(taken, colours.values())
            if len(colours) > len(self._preferences.now.colours):
                self._preferences.change(colours=list(colours.items()))

    def assign_colours(self, names: Sequence[str]) -> None:
        """Gives each newcomer at a table a colour to keep."""
        self._assign_colours([names])

    def recolour(self, key: str, colour: int) -> None:
        if colour not in range(len(COLOURS)):
            raise Malformed(f"The colour must be from 0 to {len(COLOURS) - 1}.")
        with self._changing:
            colours = dict(self._preferences.now.colours) | {key: colour}
            self._preferences.change(colours=list(colours.items()))

    def merge(self, spelling: str, name: str) -> None:
        """Counts all the games of one spelling for another name. Raises `Illegal` if they are two people."""
        with self._changing:
            source, target = self.key_of(spelling), self.key_of(name)
            tables = [set(self.keys_of(game.summary.names)) for game in self._logs.summaries()]
            for key, typed in ((source, spelling), (target, name)):
                if not any(key in table for table in tables):
                    raise Illegal(f"Nobody called {typed[:40]!r} has played here.")
            if source == target:
                raise Illegal(f"{spelling} and {name} count as one player already.")
            if any({source, target} <= table for table in tables):
                raise Illegal(f"{spelling} and {name} have played in the same game, so they are two players.")
            merged = {key: target if to == source else to for key, to in self._preferences.now.merged}
            self._preferences.change(merged=[*merged.items(), (source, target)])

    def separate(self, spelling: str) -> None:
        """Takes a merge back."""
        with self._changing:
            merged = dict(self._preferences.now.merged)
            if not merged.pop(_as_read(spelling), None):
                raise Illegal(f"{spelling[:40]!r} is not merged with another name.")
            self._preferences.change(merged=list(merged.items()))

    def drop_unused_names(self) -> None:
        """Drops the names that no game has any more. Their colours go to newcomers."""
        with self._changing, suppress(StorageError):  # or at the next deletion
            games, now = self._logs.summaries() + self._logs.damaged(), self._preferences.now
            played = {_as_read(name) for game in games for name in game.summary.names}
            merged = [pair for pair in now.merged if played.issuperset(pair)]
            colours = [(key, colour) for key, colour in now.colours if key in played]
            self._preferences.change(colours=colours, merged=merged)
