"""What is remembered from one evening to the next, besides games and house rules."""

import logging
import threading

import msgspec

from vision.framing import WHOLE, Area
from web.storage.changes import ChangeCounter
from web.storage.database import Database, as_text


class Settings(msgspec.Struct, frozen=True):
    camera: str = ""  # the source last chosen on the page
    area: Area = WHOLE
    # Of the first picture that was seen through the area, and 0 until then:
    area_aspect: float = 0.0  # its width over its height
    area_camera: int = 0  # a checksum of its source, which may hold a password
    paused: bool = False
    keep_pictures: bool = True
    recording: str = ""  # the game that is being recorded, so that a restart goes on with it
    show_odds: bool = True
    offer_advice: bool = True
    # These two are pairs, since a salvage would take a JSON object for house rules.
    colours: tuple[tuple[str, int], ...] = ()  # by name, the player who has been known longest first
    merged: tuple[tuple[str, str], ...] = ()  # a spelling, and the name that it counts for
    key: str = ""  # what other machines must show


class Preferences:
    """Holds the `Settings` as they are `now`, and stores each change. Each field is one row."""

    def __init__(self, database: Database, changes: ChangeCounter) -> None:
        self._database, self._changes = database, changes
        self._changing = threading.Lock()
        self.now = Settings()
        for name, text in database.read("SELECT name, CAST(value AS BLOB) FROM settings"):
            try:
                self.now = self._with({name: msgspec.json.decode(text)})
            except ValueError:
                logging.getLogger(__name__).warning("The saved setting %r is damaged, and was reset.", name)

    def _with(self, changes: dict[str, object]) -> Settings:
        return msgspec.convert(msgspec.structs.asdict(self.now) | changes, Settings)

    def change(self, **changes: object) -> None:
        with self._changing:
            with self._database.transaction() as connection:
                rows = ((name, as_text(value)) for name, value in changes.items())
                connection.executemany("REPLACE INTO settings VALUES (?, ?)", rows)
            self.now = self._with(changes)
        self._changes.bump()
