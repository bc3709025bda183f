"""What is remembered from one evening to the next, besides games and house rules."""

import msgspec

from vision.framing import WHOLE, Area
from web.storage.database import Database, as_text, reporting_damage
from web.storage.pulse import Pulse


class Settings(msgspec.Struct, frozen=True):
    camera: str = ""  # the source last chosen on the page
    area: Area = WHOLE
    paused: bool = False
    keep_pictures: bool = True
    show_odds: bool = True
    offer_advice: bool = True
    key: str = ""  # what other machines must show


class Preferences:
    """Holds the settings as they are `now`."""

    def __init__(self, database: Database, pulse: Pulse) -> None:
        self._database, self._pulse = database, pulse
        self.now = self._load()

    def _load(self) -> Settings:
        rows = self._database.run("SELECT name, value FROM settings")
        with reporting_damage():
            return msgspec.convert({name: msgspec.json.decode(value) for name, value in rows}, Settings)

    def change(self, **changes: object) -> None:
        with self._database.transaction() as connection:
            rows = ((name, as_text(value)) for name, value in changes.items())
            connection.executemany("REPLACE INTO settings VALUES (?, ?)", rows)
        self.now = self._load()
        self._pulse.beat()
