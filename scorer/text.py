"""Numbers and names as people type them."""

import re
import unicodedata

from scorer.errors import Malformed

LONGEST_NAME = 40
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def parse_number(text: str, field: str) -> int:
    """Read 10000, 10,000 and 10 000 alike."""
    typed = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"\d{1,3}(\.\d{3})+", typed):
        raise Malformed(
            f"{field} has a point in it, which may be a decimal point. Write {typed.replace('.', '')}."
        )
    if not re.fullmatch(r"-?(\d{1,12}|\d{1,3}([ ,_'’]\d{3}){1,3})", typed):
        raise Malformed(f"{field} must be a whole number, such as 10000 or 10,000, not {text[:30]!r}.")
    return int(re.sub(r"[^\d-]", "", typed))


def checked_name(text: str, field: str = "A name") -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if not name:
        raise Malformed(f"{field} cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Malformed(f"{field} can have at most {LONGEST_NAME} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _DIRECTION_OVERRIDES for c in name):
        raise Malformed(f"{field} cannot contain line breaks or control characters.")
    return name


def names_in(text: str) -> list[str]:
    """Read "Ann, Bo, Cy" as three names. "Ann & Bo" may be a team, and is one."""
    return [name.strip() for name in re.split(r"[,;，；、،]", text) if name.strip()]
