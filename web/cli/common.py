"""Options and output that several commands share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from scorer.errors import Refused
from scorer.rules.presets import PRESETS, RESERVED_NAMES
from scorer.rules.settings import Rules

_PRESET_NAMES = ", ".join(PRESETS)


@contextmanager
def as_usage_error() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise click.UsageError(printable(str(refusal))) from None


def printable(text: str) -> str:
    """A file's name can hold escape codes, which a terminal would obey."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def say(as_json: bool, record: object, text: str) -> None:
    click.echo(json.dumps(record) if as_json else "\n".join(map(printable, text.split("\n"))))


def _rules(context: click.Context, parameter: click.Parameter, name: str | None) -> Rules | None:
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
        click.echo(printable(f"Warning: {name}: {warning}"), err=True)
    return rules


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_rules_option = partial(
    click.option, "--rules", callback=_rules, metavar="R", help=f"{_PRESET_NAMES} or a house-rules TOML file."
)
rules_option, optional_rules_option = _rules_option(required=True), _rules_option()
