"""Stored records from a newer Zonkcam."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from scorer.errors import TooNew


@contextmanager
def noticing_newer() -> Iterator[None]:
    """Records refuse unknown fields and values. This says why they are likely to be there."""
    try:
        yield
    except msgspec.ValidationError as error:
        if unknown := re.match(r"Object contains unknown field `(.{1,40}?)`", str(error)):
            raise TooNew(f"the field {unknown[1]!r}") from None
        if unknown := re.match(r"Invalid enum value ('.{1,40}?')", str(error)):
            raise TooNew(f"the value {unknown[1]}") from None
        raise
