"""Rules from and to what people write: forms, JSON options and TOML."""

import difflib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import tomli_w

from scorer.errors import Malformed
from scorer.rules.presets import PRESETS, ZONK
from scorer.rules.settings import LABELS, Rules, field_name
from scorer.text import parse_number

# TOML has no 10,000 or 10 000, but people write them. Quoted, they are read like any typed number.
_GROUPED_NUMBER = re.compile(r"^([ \t]*\w+[ \t]*=[ \t]*)(\d{1,3}(?:[, \xa0\u202f]\d{3})+)", re.MULTILINE)
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def with_options(rules: Rules, options: Mapping[str, object]) -> Rules:
    changes: dict[str, Any] = {}
    for key, value in options.items():
        if key not in LABELS:
            close = difflib.get_close_matches(key.lower(), LABELS, 1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise Malformed(f"There is no setting called {key[:40]!r}.{hint}")
        kind = type(getattr(rules, key))
        if isinstance(value, str):
            if kind is int:
                value = parse_number(value, field_name(key))
            elif kind is bool:
                value = _SWITCH.get(value.strip().lower(), value)
            else:
                value = value.strip()
        elif key == "hits" and isinstance(value, bool):
            value = "total" if value else "off"
        changes[key] = value
    return replace(rules, **changes)


def rules_from_toml(text: str, name: str = "House rules") -> Rules:
    """Settings that the text leaves out come from its `base`, or from Zonk."""
    try:
        options = tomllib.loads(_GROUPED_NUMBER.sub(r'\1"\2"', text))
    except (ValueError, RecursionError) as error:
        raise Malformed(
            f'The rules are not valid TOML: {error}. Write one setting a line, as in ending = "last_turn".'
        ) from None
    if not options:
        raise Malformed("The rules file has no settings in it.")
    base = str(options.pop("base", "")).lower()
    if base and base not in PRESETS:
        raise Malformed('The setting base must be "zonk" or "5000".')
    return with_options(PRESETS.get(base, ZONK), {"name": name, **options})


def rules_to_toml(rules: Rules) -> str:
    return tomli_w.dumps(asdict(rules))
