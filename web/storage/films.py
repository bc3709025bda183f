"""The films of recorded games: one video file for each game, in a folder beside the database."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vision.sources.film import FilmWriter, label_of
from web.storage.database import StorageError

MOST_FILM_BYTES = 4_000_000_000  # for one game. Any memory stick takes a file of that size
SPARE_BYTES = 500_000_000  # of the disk that a film leaves free, so that moves can still be stored
_OURS = "[0-9a-f]" * 8 + ".mkv"  # a folder that --data names may have had films of its own


class Film(NamedTuple):
    game: str
    path: Path
    size: int  # in bytes
    seconds: float


class Films:
    def __init__(self, data: Path | None) -> None:
        """Without a data folder there are none."""
        self.folder = data / "films" if data else None

    def _paths(self) -> dict[str, Path]:
        """By game. Looking an id up here, and never joining it to the folder, keeps it from naming a path."""
        return {path.stem: path for path in self.folder.glob(_OURS)} if self.folder else {}

    def games(self) -> list[str]:
        return list(self._paths())

    def of(self, id: str) -> Film | None:
        """Returns the game's film, if it has one with anything in it."""
        with suppress(KeyError, OSError):
            path = self._paths()[id]
            label, size = label_of(path), path.stat().st_size
            if label.frames if label else size:
                return Film(id, path, size, label.milliseconds / 1000 if label else 0)
        return None

    def open(self, id: str) -> FilmWriter:
        """Begins a stored game's film, or goes on with it."""
        assert self.folder
        self.folder.mkdir(mode=0o700, exist_ok=True)
        return FilmWriter(self.folder / f"{id}.mkv", MOST_FILM_BYTES)

    def hand_over(self, id: str, heir: str) -> None:
        with suppress(KeyError, OSError):
            (path := self._paths()[id]).rename(path.with_stem(heir))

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
