"""House rules as a file."""

from pathlib import Path

from scorer.errors import Malformed
from scorer.rules.house_rules import HouseRules, rules_from_toml
from scorer.text import LONGEST_NAME
from web.formats.text import text_of

MOST_RULES_BYTES = 64_000


def rules_from_file(data: bytes, filename: str) -> HouseRules:
    """Returns a TOML file's rules, with any warnings. Rules without a name take the file's."""
    if len(data) > MOST_RULES_BYTES:
        raise Malformed(f"A rules file can have at most {MOST_RULES_BYTES // 1000} kB.")
    return rules_from_toml(text_of(data), Path(filename).stem[:LONGEST_NAME].strip() or "House rules")
