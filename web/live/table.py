"""One table: what it keeps, and the camera that watches it."""

from pathlib import Path

from scorer.coach.advice import Advice
from web.live.previews import Previews
from web.live.table_pad import TablePad
from web.live.watcher import Watcher
from web.storage.database import Database
from web.storage.games import Games
from web.storage.logs import Logs
from web.storage.pictures import Pictures
from web.storage.pulse import Pulse
from web.storage.rulebooks import Rulebooks
from web.storage.settings import Preferences


class Table:
    def __init__(self, folder: Path | None, pulse: Pulse) -> None:
        """Without a folder, nothing is saved."""
        self.database = Database(folder)
        self.preferences = Preferences(self.database, pulse)
        self.games = Games(Logs(self.database), pulse)
        self.pictures = Pictures(self.database)
        self.rulebooks = Rulebooks(self.database)
        self.previews = Previews()
        self.pad = TablePad(self.games, self.preferences, pulse)
        self.watcher = Watcher(self.pad, self.previews, self.preferences, pulse)
        self.advice: dict[tuple[str, int], Advice | None] = {}  # the last asked for, by game and version

    def close(self) -> None:
        self.watcher.close()
        self.database.close()
