"""The two fields with which each of Zonkcam's JSON files says what it is."""

import msgspec

from scorer.errors import TooNew


class Heading(msgspec.Struct):
    format: str = ""
    format_version: int = 0


def check_heading(text: str | bytes, ours: Heading, otherwise: str = "it is of another kind") -> None:
    """Raises a `ValueError` with the cause, unless the JSON is of our kind and of no newer format.

    Call it before decoding the rest, since a newer file may have any shape.
    """
    if not text.strip():
        raise ValueError("it is empty")
    heading = msgspec.json.decode(text, type=Heading)
    if heading.format != ours.format:
        raise ValueError(otherwise)
    if heading.format_version > ours.format_version:
        raise TooNew(f"format {heading.format_version}")
