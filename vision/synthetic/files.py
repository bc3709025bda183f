"""Writes files so that a long run can be interrupted, and go on by what is there."""

from pathlib import Path


def write_whole(file: Path, data: bytes) -> None:
    """Writes a file that is either there in full or not at all, and makes its folder if need be."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_suffix(".part")
    unfinished.write_bytes(data)
    unfinished.replace(file)
