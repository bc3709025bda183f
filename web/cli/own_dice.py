"""Teaching a table's own dice from a photo, and the option that reads with them."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.dice import FACES, count_dice, typed_runs
from scorer.errors import Refused
from scorer.variants.sun import SUN
from web.cli.common import printable

if TYPE_CHECKING:
    from vision.reader.marks import TaughtFace
    from vision.reader.reader import Reader

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
_VALUES = {str(value): value for value in (SUN, *FACES)} | {"S": SUN, "SUN": SUN, "10": 1}

dice_file_option = click.option(
    "--dice-file", type=_FILE, metavar="FILE", help="Know the faces that `zonkcam teach` put there."
)


def _taught_in(file: Path) -> list["TaughtFace"]:
    from web.formats.dice_files import faces_in

    try:
        return faces_in(file)
    except (OSError, Refused) as error:
        cause = f"{file} cannot be opened: {error.strerror}." if isinstance(error, OSError) else str(error)
        raise click.BadParameter(printable(cause), param_hint="--dice-file") from None


def reader_with(dice_file: Path | None) -> "Reader":
    """Returns a reader that knows the faces in the dice file, if one is given."""
    from vision.reader.reader import shipped_reader

    taught = _taught_in(dice_file) if dice_file else []
    return shipped_reader().knowing(lambda: taught)


def _values(words: tuple[str, ...]) -> list[int]:
    """Returns the typed values of a photo's dice. No game limits how many there are."""
    text = " ".join(words)
    typed = list[str]()
    for run in typed_runs(text.upper()):
        typed += [run] if run in _VALUES else list(run)  # "10" is one die, and "115" is three
    wrong = [each for each in typed if each not in _VALUES] if typed else [text]
    if wrong:
        raise click.UsageError(printable(f"A die is worth 1 to 6, or S for the Sun, not {wrong[0]!r}."))
    return [_VALUES[each] for each in typed]


@click.command()
@click.option("--dice-file", type=_FILE, required=True, metavar="FILE", help="Where the faces are kept.")
@click.argument("photo", type=click.Path(readable=False, path_type=Path))
@click.argument("dice", nargs=-1, required=True, metavar="DIE...")
def teach(dice_file: Path, photo: Path, dice: tuple[str, ...]) -> None:
    """Learn the faces in PHOTO that are not pips. Give the value of every die in it, in any order."""
    from vision import ImageError, load_image
    from vision.reader.reader import shipped_reader
    from vision.reader.teaching import CannotTeach, learned_from, with_taught
    from web.formats.dice_files import save_faces

    values, taught = _values(dice), _taught_in(dice_file) if dice_file.exists() else []
    try:
        learned = learned_from(shipped_reader().knowing(lambda: taught), load_image(photo), values)
    except (ImageError, CannotTeach) as error:
        raise click.ClickException(printable(f"{photo}: {error} Nothing was learned.")) from None
    try:
        save_faces(dice_file, with_taught(shipped_reader().marks, taught, learned))
    except OSError as error:
        raise click.ClickException(printable(f"{dice_file} cannot be saved: {error.strerror}.")) from None
    for value, count in sorted(Counter(face.value for face in learned).items()):
        click.echo(f"Learned {'the Sun' if value == SUN else f'the {value}'}, from {count_dice(count)}.")
    if not learned:
        click.echo("Every face in the photo is known already.")
