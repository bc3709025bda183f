"""Reading photos and folders of them, for `read` and `watch`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tqdm import tqdm

if TYPE_CHECKING:
    from vision.images import Upload
    from vision.reader.reader import Reader
    from vision.reader.reading import Reading


def in_words(reading: "Reading") -> str:
    """Returns a reading as "1-1-5-?", with the reason if it is unsure."""
    doubt = f"  (unsure. {reading.doubt})" if reading.doubt else ""
    values = [*map(str, reading.values), *"?" * len(reading.unknown)]
    return "-".join(values) + doubt if values else "no dice"


class Read(NamedTuple):
    file: Path
    photo: "Upload"
    reading: "Reading"


class Unreadable(NamedTuple):
    file: Path
    cause: str


def readings_of(reader: "Reader", paths: Iterable[Path]) -> Iterator[Read | Unreadable]:
    """Yields each photo's reading, or what is wrong with it. Folders get a progress bar."""
    from vision.images import ImageError, load_photo, photos_in

    files, any_folder = list[Path](), False
    for path in paths:
        try:
            found = photos_in(path) if path.is_dir() else [path]
        except OSError as error:
            yield Unreadable(path, f"It cannot be opened: {error.strerror}.")
            continue
        if not found:
            yield Unreadable(path, "The folder has no photos in it.")
        files += found
        any_folder = any_folder or found != [path]
    for file in tqdm(files, unit="photo", leave=False, disable=not any_folder):
        try:
            photo = load_photo(file)
        except ImageError as error:
            result: Read | Unreadable = Unreadable(file, str(error))
        else:
            result = Read(file, photo, reader.read(photo.picture))
        with tqdm.external_write_mode():  # the bar makes way while the caller prints
            yield result
