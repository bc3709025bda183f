"""Numbers and names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from scorer.errors import Malformed

LONGEST_NAME = 40
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unicode counts these as letters, symbols or marks: fillers, the empty Braille cell and variation selectors.
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0\U0001d159]")


def parse_number(text: str, field: str) -> int:
    """Reads 10000, 10,000, 10.000 and 10 000 alike. No number here has decimals, so a point only groups."""
    typed = re.sub(r"^[-−–]\s*", "-", unicodedata.normalize("NFKC", text).strip())
    if not re.fullmatch(r"[-+]?(\d{1,12}|\d{1,3}([ ,_'’]\d{3}){1,3}|[1-9]\d{0,2}(\.\d{3}){1,3})", typed):
        raise Malformed(f"{field} must be a whole number, such as 10000 or 10,000, not {text[:30]!r}.")
    return int(re.sub(r"[^\d-]", "", typed))


def one_line(text: str, field: str, longest: int) -> str:
    """Returns typed text, trimmed. Raises `Malformed` unless it is safe to show on a line."""
    line = unicodedata.normalize("NFC", text).strip()
    if len(line) > longest:
        raise Malformed(f"{field} can have at most {longest} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _DIRECTION_OVERRIDES for c in line):
        raise Malformed(f"{field} cannot contain line breaks or control characters.")
    return line


def storable_name(text: str, field: str = "A name") -> str:
    """Returns a name if any release would have stored it. One that is typed now needs `checked_name`."""
    if not (name := one_line(text, field, LONGEST_NAME)):
        raise Malformed(f"{field} cannot be empty.")
    return name


def as_read(name: str) -> str:
    """Returns what tells a name from others on a screen: not its case, nor characters that draw nothing."""
    drawn = "".join(c for c in name if unicodedata.category(c) != "Cf" and not _BLANK.match(c))
    return " ".join(drawn.casefold().split())


def checked_name(text: str, field: str = "A name") -> str:
    """Returns a typed name, trimmed. Raises `Malformed` if it could not be shown or seen."""
    name = storable_name(text, field)
    if all(unicodedata.category(c)[0] in "MZ" for c in as_read(name)):  # marks and spaces need a letter
        raise Malformed(f"{field} needs a character that can be seen.")
    return name


def names_in(text: str) -> list[str]:
    """Reads "Ann, Bo, Cy" as three names. "Ann & Bo" may be a team, and is one."""
    return [name.strip() for name in re.split(r"[,;，；、،]", text) if name.strip()]


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """Returns a sentence with the nearest known word, led by a space. Empty if none is near."""
    close = difflib.get_close_matches(typed.lower(), known, 1)
    return f" Did you mean {close[0]}?" if close else ""


def why_invalid(error: Exception, fields: Iterable[str]) -> str:
    """Returns msgspec's complaint about some JSON as a sentence, with a guess at a misspelt field."""
    if unknown := re.match(r"Object contains unknown field `(.*)`", str(error), re.DOTALL):
        return f"it has no field called {unknown[1][:40]!r}.{did_you_mean(unknown[1], fields)}"
    return f"{str(error)[:200]}."
