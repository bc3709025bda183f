"""One table: what it keeps, and the camera that watches it.

`Table` only builds the parts and connects them. Pages and the API reach each part through it.
"""

from pathlib import Path

from scorer.coach.advice import Advice
from scorer.coach.taking_over import OfferAdvice
from scorer.errors import Illegal
from vision.reader.reader import Reader, shipped_reader
from vision.sources.camera import Status
from web.live.previews import Previews
from web.live.recorder import Recorder
from web.live.table_pad import TablePad
from web.live.watcher import Watcher
from web.storage.changes import ChangeCounter
from web.storage.database import Database
from web.storage.faces import Faces
from web.storage.feed import Feed
from web.storage.figures import Figures
from web.storage.films import Films
from web.storage.games import Games
from web.storage.logs import Logs
from web.storage.pictures import Pictures
from web.storage.regulars import Regulars
from web.storage.reigns import Reigns
from web.storage.rulebooks import Rulebooks
from web.storage.settings import Preferences


class Table:
    def __init__(self, folder: Path | None, changes: ChangeCounter) -> None:
        """Without a folder, nothing is saved."""
        self.database = Database(folder)
        self.preferences = Preferences(self.database, changes)
        logs = Logs(self.database)
        self.figures = Figures(self.database, logs)
        self._reigns = Reigns(self.database)
        self._reigns.check_all()
        self.regulars = Regulars(self.preferences, logs)
        self.games = Games(logs, self._reigns, self.regulars, changes, self.figures.schedule)
        self.feed = Feed(self.database)
        self.pictures = Pictures(self.database)
        self.rulebooks = Rulebooks(self.database)
        self.faces = Faces(self.database, changes)
        self.previews = Previews()
        self.pad = TablePad(self.games, self.preferences, changes)
        self.films = Films(folder)
        self.recorder = Recorder(self.films, self.games, self.preferences, changes)
        self.watcher = Watcher(self.reader, self.pad, self.previews, self.recorder, self.preferences, changes)
        # The last that was asked for, by game and version.
        self.advice: dict[tuple[str, int], Advice | OfferAdvice | None] = {}

    def reader(self) -> Reader:
        """Returns a reader that knows the faces taught at this table, later ones included."""
        return shipped_reader().knowing(lambda: self.faces.now)

    @property
    def camera_status(self) -> Status:
        """The status to show. It has a pause or a test at once, which the camera's thread hears of later."""
        status = self.watcher.activity.status
        if not self.watcher.camera.present or status == Status.ENDED:
            return status
        if self.pad.testing:
            return status if status in (Status.STARTING, Status.DISCONNECTED) else Status.TESTING
        if self.preferences.now.paused:
            return Status.PAUSED
        return Status.WATCHING if status in (Status.PAUSED, Status.TESTING) else status

    def keep_remains(self, id: str) -> str:
        """Makes a new game of a damaged one's sound moves, with its pictures and film, and returns its id."""
        if not (sound := self.games.logs.recover(id).sound):
            raise Illegal("The damage is in this game's rules or players, so no turn comes before it.")
        new_id = self.games.file(*sound)
        self.pictures.reassign(id, new_id)
        self.films.reassign(id, new_id)
        return new_id

    def close(self) -> None:
        self.watcher.close()
        self.recorder.close()
        self._reigns.check_all()
        self.database.close()
