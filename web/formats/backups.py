"""A backup: a zip file of the database and the films, laid out as they are in the data folder."""

import io
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vision.sources.film import copy_of
from web.storage.database import FILE, image_in
from web.storage.films import Films
from web.storage.private_files import PRIVATE_FILE, write_private

_LARGE_BYTES = 2**30  # a film that may reach 2 GB needs the zip format's longer header


class _Pipe(io.RawIOBase):
    """A file that holds what is written until it is taken, so that hours of film need little memory."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, part: Any) -> int:
        self._parts.append(bytes(part))
        return len(part)

    def taken(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def backup_name() -> str:
    return time.strftime("zonkcam-backup-%Y-%m-%d-%H%M%S.zip")


def backup_of(database: bytes, films: Films) -> Iterator[bytes]:
    """Yields the zip file, part by part. A film that is being recorded is in it as it stands."""
    pipe = _Pipe()
    # Pictures do not shrink, but only a deflated entry can be unpacked everywhere without its size up front.
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=0) as archive:
        archive.writestr(FILE, database)
        for film in filter(None, map(films.of, films.games())):
            with archive.open(f"films/{film.path.name}", "w", force_zip64=film.size > _LARGE_BYTES) as entry:
                for part in copy_of(film.path):
                    entry.write(part)
                    yield pipe.taken()
    yield pipe.taken()


def save_backup(data: Path, file: Path) -> None:
    """Writes a new file that only this account can read, or raises `OSError` and leaves none."""
    parts = backup_of(image_in(data), Films(data))
    file.touch(PRIVATE_FILE, exist_ok=False)
    try:
        write_private(file, parts)
    except BaseException:
        file.unlink()
        raise
