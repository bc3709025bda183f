"""`zonkcam read`: the dice in photos."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING

import click

from web.cli.common import complain, json_option, printable, say
from web.cli.own_dice import dice_file_option, reader_with
from web.cli.photos import Unreadable, in_words, readings_of

if TYPE_CHECKING:
    from vision.arrays import Picture
    from vision.reader.reading import Reading


def _annotate(folder: Path, file: Path, picture: "Picture", reading: "Reading") -> None:
    """Saves a copy of the photo with its dice marked, under a name that no file has."""
    from vision.drawing import marked
    from vision.images import as_jpeg

    folder.mkdir(parents=True, exist_ok=True)
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    copies = (folder / f"{file.stem}{suffix}.jpg" for suffix in suffixes)
    free = next(copy for copy in copies if not copy.exists())
    free.write_bytes(as_jpeg(marked(picture, reading.found), quality=90))


@click.command()
@json_option
@dice_file_option
@click.option("--annotate", type=click.Path(file_okay=False, path_type=Path), help="Save marked copies here.")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path), metavar="PATH..."
)
def read(as_json: bool, dice_file: Path | None, annotate: Path | None, paths: tuple[Path, ...]) -> None:
    """Read the dice in photos, or in folders of them."""
    from web.formats.state import reading_json
    from web.live.coordinates import enlarged

    failed = False
    for result in readings_of(reader_with(dice_file), paths):
        if isinstance(result, Unreadable):
            failed = True
            complain(f"{result.file}: {result.cause}")
            if as_json:
                say(as_json, {"file": str(result.file), "error": result.cause}, "")
            continue
        file, photo, reading = result
        record = {"file": str(file), **reading_json(enlarged(reading, photo.shrink))}
        say(as_json, record, f"{printable(str(file))}: {in_words(reading)}")
        try:
            if annotate:
                _annotate(annotate, file, photo.picture, reading)
        except OSError as error:
            failed = True
            complain(f"{file}: its marked copy cannot be saved in {annotate}: {error.strerror}.")
    raise SystemExit(failed)
