"""Everything that one running Zonkcam has: its games, its table, and the demo beside them."""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from flask import current_app

from scorer.coach.advice import Advice
from scorer.errors import Refused
from scorer.play.actions import Bank
from scorer.play.decisions import new_game
from scorer.rules.settings import ZONK
from web.live.watcher import Table
from web.storage.games import Games
from web.storage.pulse import Pulse
from web.storage.settings import Preferences
from web.storage.store import Store

DEMO = "demo"
DEMO_FILM = Path(__file__).parent / "demo.mp4"
DEMO_RULES = replace(ZONK, name="Zonk (demo)", target=2000, ending="last_turn")
DEMO_PLAYERS = ("Ann", "Bo", "Cy")


class Room:
    """A store with its games, and the table that plays them."""

    def __init__(self, store: Store, pulse: Pulse) -> None:
        self.store = store
        self.preferences = Preferences(store, pulse)
        self.games = Games(store, pulse)
        self.table = Table(self.games, self.preferences, pulse)
        self.advice: tuple[str, int, Advice | None] = ("", 0, None)  # for which game and version

    def close(self) -> None:
        self.table.close()
        self.store.close()


@dataclass
class House:
    pulse: Pulse
    room: Room
    lan_port: int | None = None
    demo: Room | None = None
    _starting: threading.Lock = field(default_factory=threading.Lock)

    @classmethod
    def open(cls, data: Path | None) -> "House":
        pulse = Pulse()
        opened = cls(pulse, Room(Store(data), pulse))
        if not opened.room.preferences.now.key:
            opened.replace_key()
        return opened

    def replace_key(self) -> None:
        self.room.preferences.change(key=secrets.token_urlsafe(16))

    def room_of(self, id: str) -> Room:
        return self.demo if id == DEMO and self.demo else self.room

    def start_demo(self) -> None:
        """The demo has a store of its own, in memory, so it leaves no trace."""
        demo = Room(Store(None), self.pulse)
        demo.games.add(new_game(DEMO_RULES, DEMO_PLAYERS), id=DEMO)

        def last_bank() -> None:
            with suppress(Refused):
                demo.games.act(DEMO, Bank())

        demo.table.on_end = last_bank
        with self._starting:
            if self.demo:
                self.demo.table.close()
            self.demo = demo
            demo.table.use(str(DEMO_FILM))

    def close(self) -> None:
        for room in filter(None, (self.demo, self.room)):
            room.close()


def house() -> House:
    return cast(House, current_app.extensions["zonkcam"])
