"""The films of recorded games: one video file for each game, in a folder beside the database."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vision.sources.film import FilmWriter, label_of
from web.storage.database import StorageError
from web.storage.private_files import PRIVATE_FOLDER

MOST_FILM_BYTES = 4_000_000_000  # for one game. Any memory stick takes a file of that size
SPARE_BYTES = 500_000_000  # of the disk that a film leaves free, so that moves can still be stored
_OURS = "[0-9a-f]" * 8 + ".mkv"  # a folder that --data names may have had films of its own


class Film(NamedTuple):
    game: str
    path: Path
    size: int  # in bytes
    seconds: float


class Films:
    """The films in a data folder. Without a folder there are none."""

    def __init__(self, data: Path | None) -> None:
        self.folder = data / "films" if data else None

    def _paths(self) -> dict[str, Path]:
        """Returns each film's path by its game's id.

        Looking an id up here, and never joining it to the folder, keeps it from naming any other path.
        """
        return {path.stem: path for path in self.folder.glob(_OURS)} if self.folder else {}

    def games(self) -> list[str]:
        """Returns the ids of the games that have a film."""
        return list(self._paths())

    def of(self, id: str) -> Film | None:
        """Returns the game's film, if it has one with anything in it."""
        with suppress(KeyError, OSError):
            path = self._paths()[id]
            label, size = label_of(path), path.stat().st_size
            if label and label.frames:
                return Film(id, path, size, label.milliseconds / 1000)
            if not label and size:  # its header is damaged, but it can still be downloaded or deleted
                return Film(id, path, size, 0)
        return None

    def open(self, id: str) -> FilmWriter:
        """Begins a stored game's film, or goes on with it."""
        assert self.folder
        self.folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        return FilmWriter(self.folder / f"{id}.mkv", MOST_FILM_BYTES)

    def reassign(self, id: str, new_id: str) -> None:
        """Gives one game's film, if it has one, to another game."""
        with suppress(KeyError, OSError):
            path = self._paths()[id]
            path.rename(path.with_stem(new_id))

    def disk_has_room(self) -> bool:
        return self.folder is not None and shutil.disk_usage(self.folder.parent).free > SPARE_BYTES

    def delete(self, id: str) -> None:
        try:
            if path := self._paths().get(id):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(
                f"The film cannot be deleted ({error.strerror}). Close whatever is playing or downloading it."
            ) from None
