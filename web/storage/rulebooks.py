"""The rules that a game can be started with: the presets, and saved house rules.

House rules may have the name of a preset that a later release added. They then keep the name, and the preset
is called "built-in NAME". A reserved name always means its preset.
"""

from contextlib import suppress
from typing import Any

import msgspec

from scorer.errors import Malformed
from scorer.rules.house_rules import stored_rules
from scorer.rules.presets import PRESETS, RESERVED_NAMES
from scorer.rules.settings import Rules
from web.storage.database import Database, StorageError, as_text

BUILT_IN = "built-in "  # before a preset's name, where house rules have taken that


class Rulebooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def saved(self) -> dict[str, Rules]:
        """Returns the house rules by name, without any that are `damaged`."""
        saved = {}
        for name, text in self._database.read(
            "SELECT name, CAST(rules AS BLOB) FROM house_rules ORDER BY name"
        ):
            with suppress(ValueError):
                saved[name] = stored_rules(msgspec.json.decode(text, type=dict[str, Any]))
        return saved

    def damaged(self) -> list[str]:
        """Returns the names of the house rules that cannot be read."""
        saved, names = self.saved(), self._database.read("SELECT name FROM house_rules ORDER BY name")
        return [name for (name,) in names if name not in saved]

    def choices(self) -> dict[str, Rules]:
        """Returns the presets and then the house rules, each under a name that `called` takes."""
        saved = self.saved()
        taken = {name.lower() for name in saved}
        return {(BUILT_IN + key if key in taken else key): rules for key, rules in PRESETS.items()} | saved

    def called(self, name: str) -> Rules:
        """Returns the house rules of this name, or else the preset. A preset's name may be in any case."""
        key = name.lower()
        if key in RESERVED_NAMES:
            return PRESETS[key]
        if name in self.damaged():
            raise StorageError(f"The house rules {name} are damaged, or come from a newer Zonkcam.")
        saved = self.saved()
        in_a_presets_place = (rules for own, rules in saved.items() if key in PRESETS and own.lower() == key)
        if found := saved.get(name) or next(in_a_presets_place, PRESETS.get(key.removeprefix(BUILT_IN))):
            return found
        raise Malformed(
            f"There are no rules called {name[:40]!r}. "
            f"Use {', '.join(PRESETS)} or the name of saved house rules."
        )

    def save(self, rules: Rules) -> None:
        self._database.run("REPLACE INTO house_rules VALUES (?, ?)", rules.name, as_text(rules))

    def delete(self, name: str) -> None:
        self._database.erase("DELETE FROM house_rules WHERE name = ?", name)
