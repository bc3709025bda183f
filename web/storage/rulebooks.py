"""The rules that a game can be started with: the presets, and saved house rules."""

from scorer.errors import Malformed
from scorer.rules.presets import PRESETS, RESERVED_NAMES
from scorer.rules.settings import Rules
from web.storage.database import Database, as_text, rules_from_text

BUILT_IN = "built-in "  # before a preset's name, where house rules have taken that


class Rulebooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def saved(self) -> dict[str, Rules]:
        rows = self._database.run("SELECT name, rules FROM house_rules ORDER BY name")
        return {name: rules_from_text(rules) for name, rules in rows}

    def choices(self) -> dict[str, Rules]:
        """The presets and then the house rules, each under a name that `called` takes."""
        saved = self.saved()
        taken = {name.lower() for name in saved}
        return {(BUILT_IN + key if key in taken else key): rules for key, rules in PRESETS.items()} | saved

    def called(self, name: str) -> Rules:
        """House rules win over a preset of their name."""
        key = name.lower()
        saved = {} if key in RESERVED_NAMES else self.saved()
        alike = (rules for own, rules in saved.items() if key in PRESETS and own.lower() == key)
        if found := saved.get(name) or next(alike, None) or PRESETS.get(key.removeprefix(BUILT_IN)):
            return found
        raise Malformed(
            f"There are no rules called {name[:40]!r}. "
            f"Use {', '.join(PRESETS)} or the name of saved house rules."
        )

    def save(self, rules: Rules) -> None:
        self._database.run("REPLACE INTO house_rules VALUES (?, ?)", rules.name, as_text(rules))

    def delete(self, name: str) -> None:
        self._database.run("DELETE FROM house_rules WHERE name = ?", name)
