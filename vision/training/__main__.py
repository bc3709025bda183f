"""Train the networks and the ledger's weights, validate the reader, or render the sample pictures."""

from pathlib import Path

import click

from vision.runtime import WEIGHTS
from vision.synthetic.samples import write_samples
from vision.training.validation import validate as validate_weights

_FOLDER = click.Path(file_okay=False, path_type=Path)
_seed_option = click.option("--seed", type=click.IntRange(0, 9999), default=0, show_default=True)
_share_option = click.option(
    "--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Scale the scenes and steps."
)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/reader", show_default=True)
@_seed_option
@_share_option
@click.option("--from", "commit", metavar="COMMIT", help="Go on from the weights that were shipped there.")
def train(folder: Path, seed: int, share: float, commit: str | None) -> None:
    """Train the finder and the face reader, one on each of two cores. Run it again to resume."""
    from vision.training import rounds  # the other commands do without PyTorch

    weights = rounds.train(folder, seed, share, commit)
    click.echo(
        f"The weights are in {weights}. If they measure better, copy the .onnx files to vision/weights."
    )


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/marks", show_default=True)
@_seed_option
@_share_option
def marks(folder: Path, seed: int, share: float) -> None:
    """Train the reader of numerals and emblems from nothing, on one core. Run it again to resume."""
    from vision.training import rounds

    rounds.train_marks(folder, seed, share)
    click.echo(f"If {folder / 'marks.onnx'} measures better, copy it to vision/weights.")


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/hands", show_default=True)
@_seed_option
@_share_option
def hands(folder: Path, seed: int, share: float) -> None:
    """Train the hand finder from nothing, on one core. Run it again to resume."""
    from vision.training import rounds

    rounds.train_hands(folder, seed, share)
    click.echo(f"If {folder / 'hands.onnx'} measures better, copy it to vision/weights.")


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/ledger", show_default=True)
@click.argument(
    "films", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def ledger(folder: Path, films: tuple[Path, ...]) -> None:
    """Fit the weights that tell a throw from handling, on films that each have their truth beside them."""
    from vision.training.ledger_lesson import fit_ledger

    for report in fit_ledger(films, folder):
        click.echo(report)
    click.echo(f"If {folder / 'ledger.json'} measures better, copy it to vision/weights.")


@main.command()
@click.option("--weights", type=_FOLDER, default=WEIGHTS)
@click.option("--scenes", default=1500, show_default=True)
def validate(weights: Path, scenes: int) -> None:
    """Score weights on renders that no training has seen."""
    click.echo(validate_weights(weights, scenes))


@main.command()
@click.argument("folder", type=_FOLDER)
def samples(folder: Path) -> None:
    """Render a dozen pictures with their values."""
    write_samples(folder)


if __name__ == "__main__":
    main()
