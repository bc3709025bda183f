"""Writing files that only this account can read."""

import os
from collections.abc import Iterable
from pathlib import Path

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700  # modes. On Windows a file has its folder's permissions instead


def write_private(file: Path, parts: Iterable[bytes]) -> None:
    """Writes the parts through to the disk. A new file is private from its first byte on."""
    file.touch(PRIVATE_FILE)
    with file.open("wb") as out:
        out.writelines(parts)
        out.flush()
        os.fsync(out.fileno())
