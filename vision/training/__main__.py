"""Train every weight, fit the ledger alone, validate either, film games, or render the samples."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import click
import msgspec

from vision.reader.reader import load_reader
from vision.runtime import WEIGHTS
from vision.synthetic.rehearsal.films import Script, check_filming, filmed
from vision.synthetic.rehearsal.setups import CannotFilm
from vision.synthetic.rehearsal.truth import NoTruth
from vision.synthetic.samples import write_samples
from vision.throws.classifier import Weights
from vision.training import ledger_fit, validation
from vision.training.ledger_score import ledger_report

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILM = click.Path(exists=True, dir_okay=False, path_type=Path)
_share_option = click.option(
    "--share", type=click.FloatRange(0, min_open=True), default=1.0, help="Scale the scenes, steps and games."
)
_weights_option = click.option("--weights", type=click.Path(exists=True, path_type=Path), default=WEIGHTS)


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except (CannotFilm, NoTruth, ledger_fit.NothingToFit) as error:
        raise click.ClickException(str(error)) from error


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/reader", show_default=True)
@_share_option
@click.option("--from", "commit", metavar="COMMIT", help="Go on from the networks that were shipped there.")
def train(folder: Path, share: float, commit: str | None) -> None:
    """Train every network, fit their chances, film games and fit the ledger. Run it again to resume."""
    from vision.training import released, rounds  # the other commands do without PyTorch

    if commit and not released.networks_at(commit):
        raise click.BadParameter(f"This clone has no commit {commit} with networks.", param_hint="--from")
    with _in_plain_words():
        check_filming(ledger_fit.scripts(share), folder / "films")
        weights = rounds.train(folder, share, commit)
    click.echo(f"If the files in {weights} measure better, copy them to vision/weights.")


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/ledger", show_default=True)
@click.argument("films", nargs=-1, type=_FILM)
def ledger(folder: Path, films: tuple[Path, ...]) -> None:
    """Fit only the ledger, to the shipped networks: on rehearsed FILMS, or on those that `train` makes."""
    with _in_plain_words():
        games = ledger_fit.observed(films, folder) if films else ledger_fit.rehearsed(folder)
        ledger_fit.fit_ledger(games, folder)
    click.echo(f"If {folder / 'ledger.json'} measures better, copy it to vision/weights.")


@main.command()
@click.option("--folder", type=_FOLDER, default="runs/ledger", show_default=True)
@click.option("--ledger", "file", type=_FILM, default=WEIGHTS / "ledger.json", help="Its weights.")
@click.argument("films", nargs=-1, required=True, type=_FILM)
def validate_ledger(folder: Path, file: Path, films: tuple[Path, ...]) -> None:
    """Score the ledger's log odds on rehearsed FILMS."""
    weights = msgspec.json.decode(file.read_bytes(), type=Weights)
    with _in_plain_words():
        for line in ledger_report((load() for load in ledger_fit.observed(films, folder)), weights):
            click.echo(line)


def _setting(words: str) -> tuple[str, object]:
    """Parses NAME=VALUE, where the value is JSON or else a bare word. The rules "5000" are no number."""
    name, _, value = words.partition("=")
    with suppress(msgspec.DecodeError):
        return name, value if name == "rules" else msgspec.json.decode(value)
    return name, value


@main.command()
@click.argument("kind", type=click.Choice(["night", "film"]))
@click.argument("folder", type=_FOLDER)
@click.argument("seeds", nargs=-1, required=True, type=click.IntRange(0))
@click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Fix what a seed would choose.")
def rehearse(
    kind: Literal["night", "film"], folder: Path, seeds: tuple[int, ...], settings: tuple[str, ...]
) -> None:
    """Film a whole game for each seed, with its truth beside it."""
    scripts = [Script(kind, seed, dict(map(_setting, settings))) for seed in dict.fromkeys(seeds)]
    try:
        _ = scripts[0].setup
    except msgspec.ValidationError as error:
        raise click.BadParameter(str(error), param_hint="--set") from error
    with _in_plain_words():
        for film in filmed(scripts, folder):
            click.echo(film)


@main.command()
@_weights_option
@click.option(
    "--photos", type=_FOLDER, default="runs/photos", show_default=True, help="Where the renders are kept."
)
@_share_option
def validate(weights: Path, photos: Path, share: float) -> None:
    """Score weights on rendered photos that no training has seen."""
    reader = load_reader(weights)
    scores, outcomes = validation.validated(reader, validation.rendered_photos(photos, share))
    for name, score in scores.items():
        click.echo(f"{name}: {score}")
    for line in (*validation.calibration(outcomes), *validation.similarities(reader, share)):
        click.echo(line)


@main.command()
@click.argument("folder", type=_FOLDER)
def samples(folder: Path) -> None:
    """Render a dozen pictures with their values."""
    write_samples(folder)


if __name__ == "__main__":
    main()
