"""Options and output that several commands share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
import platformdirs

from scorer.errors import Refused
from scorer.rules.presets import PRESETS, RESERVED_NAMES
from scorer.rules.settings import Rules

_PRESET_NAMES = ", ".join(PRESETS)


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Turns a refusal in the block into wrong usage, which has the exit status 2."""
    try:
        yield
    except Refused as refusal:
        raise click.UsageError(printable(str(refusal))) from None


def printable(text: str) -> str:
    """Returns the text with its control characters escaped. A terminal would obey those in a file's name."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def complain(message: str) -> None:
    """Prints a line on standard error."""
    click.echo(printable(message), err=True)


def say(as_json: bool, record: object, text: str) -> None:
    """Prints a result, as the record's JSON or else as the text."""
    click.echo(json.dumps(record) if as_json else "\n".join(map(printable, text.split("\n"))))


def _rules(context: click.Context, parameter: click.Parameter, name: str | None) -> Rules | None:
    """Returns the rules that `--rules` names. A file wins over a preset whose name is not reserved."""
    if name is None:
        return None
    if name.lower() in RESERVED_NAMES or (name.lower() in PRESETS and not Path(name).is_file()):
        return PRESETS[name.lower()]
    from web.formats.rules_files import MOST_RULES_BYTES, rules_from_file

    try:
        with Path(name).open("rb") as file:
            rules, warnings = rules_from_file(file.read(MOST_RULES_BYTES + 1), name)
    except OSError as error:
        raise click.BadParameter(
            f"{name!r} is not {_PRESET_NAMES} or a rules file ({error.strerror})."
        ) from None
    except Refused as refusal:
        raise click.BadParameter(printable(f"{name}: {refusal}")) from None
    for warning in warnings:
        complain(f"Warning: {name}: {warning}")
    return rules


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=lambda: platformdirs.user_data_path("zonkcam", appauthor=False),
    metavar="DIR",
    help="Where games are kept.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_rules_option = partial(
    click.option, "--rules", callback=_rules, metavar="R", help=f"{_PRESET_NAMES} or a house-rules TOML file."
)
rules_option, optional_rules_option = _rules_option(required=True), _rules_option()
