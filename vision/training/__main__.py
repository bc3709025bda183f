"""Train the networks and fit their chances, fit the ledger, validate the reader, or render the samples."""

from pathlib import Path

import click

from vision.reader.reader import Reader
from vision.runtime import WEIGHTS
from vision.synthetic.samples import write_samples
from vision.training import validation
from vision.training.ledger_lesson import fit_ledger

_FOLDER = click.Path(file_okay=False, path_type=Path)
_share_option = click.option(
    "--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Scale the scenes and steps."
)
_weights_option = click.option("--weights", type=click.Path(exists=True, path_type=Path), default=WEIGHTS)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/reader", show_default=True)
@_share_option
@click.option("--from", "commit", metavar="COMMIT", help="Go on from the networks that were shipped there.")
def train(folder: Path, share: float, commit: str | None) -> None:
    """Train every network, two at a time, and fit their chances. Run it again to resume."""
    from vision.training import rounds  # the other commands do without PyTorch

    weights = rounds.train(folder, share, commit)
    click.echo(f"If the files in {weights} measure better, copy them to vision/weights.")


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/ledger", show_default=True)
@click.argument(
    "films", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def ledger(folder: Path, films: tuple[Path, ...]) -> None:
    """Fit the weights that tell a throw from handling, on films that each have their truth beside them."""
    for report in fit_ledger(films, folder):
        click.echo(report)
    click.echo(f"If {folder / 'ledger.json'} measures better, copy it to vision/weights.")


@main.command()
@_weights_option
@click.option(
    "--photos", type=_FOLDER, default="runs/photos", show_default=True, help="Where the renders are kept."
)
@_share_option
def validate(weights: Path, photos: Path, share: float) -> None:
    """Score weights on rendered photos that no training has seen."""
    reader = Reader(weights)
    scores, outcomes = validation.validated(reader, validation.rendered_photos(photos, share))
    for name, score in scores.items():
        click.echo(f"{name}: {score}")
    for line in (*validation.calibration(outcomes), *validation.likenesses(reader, share)):
        click.echo(line)


@main.command()
@click.argument("folder", type=_FOLDER)
def samples(folder: Path) -> None:
    """Render a dozen pictures with their values."""
    write_samples(folder)


if __name__ == "__main__":
    main()
