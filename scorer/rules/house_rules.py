"""Rules from and to what people write: forms, JSON options and TOML."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import tomli_w

from scorer.errors import Malformed, TooNew
from scorer.rules.effects import idle_settings, outweighed_settings
from scorer.rules.presets import FIVE_THOUSAND, PRESETS, ZONK
from scorer.rules.settings import SETTINGS, Rules, field_name
from scorer.text import checked_name, did_you_mean, parse_number

# TOML has no 10,000 or 10 000, and takes 10.000 for ten. Quoted, they are read like any typed number.
_GROUPED_NUMBER = re.compile(r"^([ \t]*\w+[ \t]*=[ \t]*)(\d{1,3}(?:[,. \u202f]\d{3})+)", re.MULTILINE)
_SLIPS = {
    r"=\s*[“”„‘’]|[”’]\s*$": 'it has curly quotes. Type straight ones, as in ending = "last_turn"',
    r"=\s*(True|False|TRUE|FALSE)\b": "true and false are written in small letters, not as True and False",
}
_SWITCH = {
    "on": True,
    "true": True,
    "yes": True,
    "1": True,
    "off": False,
    "false": False,
    "no": False,
    "0": False,
}
_NEWER = "If it is from a newer Zonkcam, update this one."
_OFF = {"hits": "off", "of_a_kind": "none"}  # the choices that 0 and false stand for


class HouseRules(NamedTuple):
    rules: Rules
    warnings: list[str]


def _as_meant(key: str, value: object) -> object:
    """Returns a typed value in its setting's type, such as True for "yes" and 10000 for "10,000"."""
    kind, switch = type(SETTINGS[key].default), _SWITCH.get(str(value).strip().lower())
    if kind is bool and switch is not None:
        return switch
    if key in _OFF and switch is False:
        return _OFF[key]
    if key == "hits" and switch:
        return "total"
    if not isinstance(value, str):
        return value
    if kind is int:
        return parse_number(value, field_name(key))
    if "choices" in SETTINGS[key].metadata:
        return value.strip().lower()
    if kind is str:
        checked_name(value, field_name(key))
    return value.strip()


def with_options(rules: Rules, options: Mapping[str, object]) -> Rules:
    """Returns the rules with some settings changed, as people type them. Raises `Malformed`."""
    changes: dict[str, Any] = {}
    for key, value in options.items():
        if key not in SETTINGS:
            raise Malformed(f"There is no setting called {key[:40]!r}.{did_you_mean(key, SETTINGS)} {_NEWER}")
        changes[key] = _as_meant(key, value)
    return replace(rules, **changes)


def warnings_about(rules: Rules, given: Iterable[str]) -> list[str]:
    """Returns a sentence for each of the `given` settings that is switched on and has no effect."""
    idle = outweighed_settings(rules) | idle_settings(rules)
    if rules.variant == "wimpout":
        del idle["dice"]  # it can only be five, which is so
    if rules.king_title == FIVE_THOUSAND.king_title:
        idle.pop("king_title", None)  # it comes with that game, for when hits are switched on
    return [
        f"{field_name(key)} has no effect: {idle[key]}."
        for key in given
        if key in idle and getattr(rules, key) not in (0, _OFF.get(key))
    ]


def stored_rules(settings: Mapping[str, Any]) -> Rules:
    """Reads settings that a Zonkcam wrote. An unknown one is then no typing error, and raises `TooNew`."""
    for key, value in settings.items():
        if key not in SETTINGS:
            raise TooNew(f"the rule {key[:40]!r}")
        if isinstance(value, str) and value not in SETTINGS[key].metadata.get("choices", [value]):
            raise TooNew(f"the rule {key} = {value[:40]!r}")
    return Rules(**settings)


def _why_not_toml(text: str, error: Exception) -> str:
    for number, line in enumerate(text.splitlines(), 1):
        for slip, cause in _SLIPS.items():
            if f"line {number}," in str(error) and re.search(slip, line):
                return f"Line {number} of the rules cannot be read: {cause}."
    return f'The rules are not valid TOML: {error}. Write one setting a line, as in ending = "last_turn".'


def rules_from_toml(text: str, name: str = "House rules") -> HouseRules:
    """Reads a house-rules file. Settings that it leaves out come from its `base`, or from Zonk."""
    # TOML has no lines that end in CR alone, and no no-break spaces, which come with text from a web page.
    text = re.sub(r"\r*\n|\r", "\n", text).replace("\xa0", " ")
    try:
        options = tomllib.loads(_GROUPED_NUMBER.sub(r'\1"\2"', text))
    except (ValueError, RecursionError) as error:
        raise Malformed(_why_not_toml(text, error)) from None
    if not options:
        raise Malformed("The rules file has no settings in it.")
    base = str(options.pop("base", "")).lower()
    if base and base not in PRESETS:
        raise Malformed(f"The setting base must be one of: {', '.join(PRESETS)}. {_NEWER}")
    rules = with_options(PRESETS.get(base, ZONK), {"name": name, **options})
    return HouseRules(rules, warnings_about(rules, options))


def rules_to_toml(rules: Rules) -> str:
    """Writes a house-rules file, without the settings that have no effect and were left alone."""
    idle = {key for key in idle_settings(rules) if getattr(rules, key) == SETTINGS[key].default}
    return tomli_w.dumps({key: value for key, value in asdict(rules).items() if key not in idle})
