"""Whether a video file is all there. OpenCV cannot tell, but most files state their own length."""

import os
from pathlib import Path
from typing import BinaryIO

_MATROSKA = bytes.fromhex("1a45dfa3")
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof")


def _mp4_end(file: BinaryIO, length: int) -> int:
    """Where the boxes that matter end. Phones append data of their own, which is no box."""
    at = end = 0
    while at < length:
        file.seek(at)
        head = file.read(16)
        size = int.from_bytes(head[8:] if head[:4] == b"\0\0\0\1" else head[:4])
        if size < 8:
            break
        at += size
        end = at if head[4:8] in _MP4_BOXES else end
    return end


def _matroska_end(file: BinaryIO) -> int:
    """Of its header and then its segment. A live recording gives no size, which is written as all ones."""
    at = 0
    for _ in range(2):
        file.seek(at + 4)
        head = file.read(8).ljust(8, b"\0")
        width = min(8, 9 - head[0].bit_length())
        size = int.from_bytes(head[:width]) & (unknown := (1 << 7 * width) - 1)
        if size == unknown:
            return 0
        at += 4 + width + size
    return at


def is_cut_off(path: Path) -> bool:
    with path.open("rb") as file:
        head, length = file.read(8), file.seek(0, os.SEEK_END)
        if head[:4] == b"RIFF":
            size = int.from_bytes(head[4:], "little")
            return length < 8 + size and size != 2**32 - 1
        if head[:4] == _MATROSKA:
            return length < _matroska_end(file)
        return head[4:] in _MP4_BOXES and length < _mp4_end(file, length)
