"""Reading a file's footage on past any damage, for `watch` and `replay`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from web.cli.common import printable

if TYPE_CHECKING:
    from vision.sources.camera import Frame
    from vision.throws.observation import Observation


def past_damage(file: Path, damage: list[str]) -> Iterator["Frame | Observation"]:
    """Yields a file's footage. What is wrong with it goes into `damage`, to be told after the result."""
    from vision.sources.video import DamagedVideo
    from web.formats.minutes import footage_in

    try:
        yield from footage_in(file)
    except DamagedVideo as error:
        damage.append(str(error))


def report_damage(damage: list[str]) -> None:
    """Fails the command if there was any damage."""
    if damage:
        raise click.ClickException(printable(damage[0]))
