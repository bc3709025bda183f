"""Train the networks and the ledger's weights, validate the reader, or render the sample pictures."""

from pathlib import Path

import click

from vision.reader.reader import Reader
from vision.runtime import WEIGHTS
from vision.synthetic.samples import write_samples
from vision.training import validation

_FOLDER = click.Path(file_okay=False, path_type=Path)
_seed_option = click.option("--seed", type=click.IntRange(0, 9999), default=0, show_default=True)
_share_option = click.option(
    "--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Scale the scenes and steps."
)
_weights_option = click.option("--weights", type=click.Path(exists=True, path_type=Path), default=WEIGHTS)
_photos_option = click.option(
    "--photos", type=_FOLDER, default="runs/photos", show_default=True, help="Where the renders are kept."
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


def _add_command_from_nothing(name: str, network: str) -> None:
    @main.command(name, help=f"Train {network} from nothing, on one core. Run it again to resume.")
    @click.option("--folder", type=_FOLDER, default=f"runs/{name}", show_default=True)
    @_seed_option
    @_share_option
    def command(folder: Path, seed: int, share: float) -> None:
        from vision.training import rounds

        rounds.train_from_nothing(name, folder, seed, share)
        click.echo(f"If {folder / name}.onnx measures better, copy it to vision/weights.")


_add_command_from_nothing("marks", "the reader of numerals and emblems")
_add_command_from_nothing("hands", "the hand finder")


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
@_weights_option
@_photos_option
@_share_option
def validate(weights: Path, photos: Path, share: float) -> None:
    """Score weights on rendered photos that no training has seen."""
    reader = Reader(weights)
    for name, score in validation.scores_of(reader, validation.rendered_photos(photos, share)).items():
        click.echo(f"{name}: {score}")
    for line in validation.likenesses(reader, share):
        click.echo(line)


@main.command()
@_weights_option
@_photos_option
@_share_option
def sweep(weights: Path, photos: Path, share: float) -> None:
    """Score each of the reader's settings at a third and at three times its value, on the same photos."""
    for line in validation.sweep(weights, validation.rendered_photos(photos, share)):
        click.echo(line)


@main.command()
@click.argument("folder", type=_FOLDER)
def samples(folder: Path) -> None:
    """Render a dozen pictures with their values."""
    write_samples(folder)


if __name__ == "__main__":
    main()
