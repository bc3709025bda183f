"""What is remembered from one evening to the next, besides games and house rules."""

import msgspec

from vision.framing import WHOLE, Area
from web.storage.pulse import Pulse
from web.storage.store import Store


class Settings(msgspec.Struct, frozen=True):
    camera: str = ""  # the source last chosen on the page
    area: Area = WHOLE
    paused: bool = False
    keep_pictures: bool = True
    show_odds: bool = True
    offer_advice: bool = True
    key: str = ""  # what other machines must show


class Preferences:
    def __init__(self, store: Store, pulse: Pulse) -> None:
        self._store, self._pulse = store, pulse
        self.now = store.settings(Settings)

    def change(self, **changes: object) -> None:
        self._store.save_settings(changes)
        self.now = self._store.settings(Settings)
        self._pulse.beat()
