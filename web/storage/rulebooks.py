"""The rules that a game can be started with: the presets, and saved house rules."""

from scorer.errors import Malformed
from scorer.rules.presets import PRESETS
from scorer.rules.settings import Rules
from web.storage.database import Database, as_text, from_text


class Rulebooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def saved(self) -> dict[str, Rules]:
        rows = self._database.run("SELECT name, rules FROM house_rules ORDER BY name")
        return {name: from_text(rules, Rules) for name, rules in rows}

    def called(self, name: str) -> Rules:
        if found := PRESETS.get(name.lower()) or self.saved().get(name):
            return found
        raise Malformed(
            f"There are no rules called {name[:40]!r}. Use zonk, 5000 or the name of saved house rules."
        )

    def save(self, rules: Rules) -> None:
        self._database.run("REPLACE INTO house_rules VALUES (?, ?)", rules.name, as_text(rules))

    def delete(self, name: str) -> None:
        self._database.run("DELETE FROM house_rules WHERE name = ?", name)
