"""The film of a game: a video file that Zonkcam writes itself, frame by frame.

It is Motion JPEG in Matroska. OpenCV's own writer will not do: it spaces frames evenly, cannot add to a file,
and says nothing of a full disk. Here each frame is appended with its own time, and then the header is written
again to take it in. So the file is a whole video at every moment, whenever the program is killed.

The header is of a fixed length, and ends with a tag that holds a `Label`. Films are known by that header,
byte for byte, so its layout is a stored format.
"""

import os
import struct
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from vision.arrays import Picture
from vision.images import as_jpeg

BREAK_SECONDS = 3.0  # what a pause or another view takes in a film, however long it really was
_QUALITY = 75  # as a phone sends its frames. At 90 a film is nearly twice the size
_CHUNK_BYTES = 1 << 20
_LABEL = struct.Struct(">2d5Q")


class Label(NamedTuple):
    """What a film says of itself."""

    began: float  # by the computer's clock, as a game's moves are
    ended: float
    width: int
    height: int
    frames: int = 0
    milliseconds: int = 0  # the time of its last frame
    frame_bytes: int = 0  # of all that follows the header


def _element(id: int, *parts: bytes | int, more_bytes: int = 0) -> bytes:
    """Returns a Matroska element. Sizes and numbers take eight bytes each, to fix the header's length."""
    body = b"".join(part.to_bytes(8) if isinstance(part, int) else part for part in parts)
    return id.to_bytes((id.bit_length() + 7) // 8) + (1 << 56 | len(body) + more_bytes).to_bytes(8) + body


def _header(label: Label) -> bytes:
    doc_type = _element(0x1A45DFA3, _element(0x4282, b"matroska"), _element(0x4287, 2), _element(0x4285, 2))
    info = _element(
        0x1549A966,
        _element(0x2AD7B1, 1_000_000),  # TimestampScale, in nanoseconds
        _element(0x4489, struct.pack(">d", label.milliseconds + 1)),  # Duration
        _element(0x4D80, b"Zonkcam"),  # MuxingApp
        _element(0x5741, b"Zonkcam"),  # WritingApp
    )
    track = _element(
        0xAE,
        _element(0xD7, 1),  # TrackNumber
        _element(0x73C5, 1),  # TrackUID
        _element(0x83, 1),  # TrackType: video
        _element(0x86, b"V_MJPEG"),  # CodecID
        _element(0xE0, _element(0xB0, label.width), _element(0xBA, label.height)),
    )
    tag = _element(0x67C8, _element(0x45A3, b"ZONKCAM"), _element(0x4485, _LABEL.pack(*label)))
    tracks, tags = _element(0x1654AE6B, track), _element(0x1254C367, _element(0x7373, _element(0x63C0), tag))
    return doc_type + _element(0x18538067, info, tracks, tags, more_bytes=label.frame_bytes)


def _cluster(milliseconds: int, jpeg: bytes) -> bytes:
    """Returns the bytes of one frame: its time, and a block that is a key frame of track 1."""
    return _element(0x1F43B675, _element(0xE7, milliseconds), _element(0xA3, b"\x81\0\0\x80", jpeg))


_HEADER_BYTES = len(_header(Label(0, 0, 0, 0)))


def _label_in(file: BinaryIO) -> Label | None:
    """Reads a film's label, or returns None unless the header is exactly the one that the label gives."""
    header = file.read(_HEADER_BYTES)
    if len(header) < _HEADER_BYTES:
        return None
    label = Label(*_LABEL.unpack(header[-_LABEL.size :]))
    return label if label.frame_bytes < 1 << 55 and _header(label) == header else None


def label_of(path: Path) -> Label | None:
    """Returns a film's label, or None for a file that is not one of Zonkcam's films."""
    with path.open("rb") as file:
        return _label_in(file)


def copy_of(path: Path) -> Iterator[bytes]:
    """Yields the bytes of a film as it stands, which are a whole video even while it is being added to."""
    with path.open("rb") as file:
        if label := _label_in(file):
            yield _header(label)
        left = label.frame_bytes if label else path.stat().st_size - file.seek(0)
        while chunk := file.read(min(left, _CHUNK_BYTES)):
            left -= len(chunk)
            yield chunk


class FilmFull(Exception):
    """The next frame would take the film past its size."""


class FilmWriter:
    """Adds to a film, or begins one. Each frame has its own size, and the header states the first's."""

    def __init__(self, path: Path, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        path.touch(0o600)
        self._file = path.open("r+b")
        self._label = _label_in(self._file)
        length = self._file.seek(0, os.SEEK_END)
        if self._label:  # after a power cut, the header may be ahead of the frames
            frame_bytes = min(self._label.frame_bytes, length - _HEADER_BYTES)
            self._label = self._label._replace(frame_bytes=frame_bytes)
        elif length > _HEADER_BYTES:
            self._file.close()
            raise OSError(f"{path.name} is damaged, and cannot be added to")
        self._offset: float | None = None  # from the camera's clock to the film's, in seconds

    def leave_a_break(self) -> None:
        """Notes that the next frame does not follow from the last."""
        self._offset = None

    def add(self, t: float, picture: Picture) -> None:
        """Appends a frame, with its time on the camera's clock. Raises `FilmFull` or `OSError`."""
        now = time.time()
        label = self._label or Label(now, now, picture.shape[1], picture.shape[0])
        last = label.milliseconds / 1000
        if self._offset is None or not 0 <= t + self._offset - last < BREAK_SECONDS:
            self._offset = (last + BREAK_SECONDS if label.frames else 0) - t
        milliseconds = round(1000 * (t + self._offset))
        jpeg = as_jpeg(picture, quality=_QUALITY)
        cluster, end = _cluster(milliseconds, jpeg), _HEADER_BYTES + label.frame_bytes
        if end + len(cluster) > self._most_bytes:
            raise FilmFull
        if not self._label:
            self._write_header(label)
        self._file.seek(end)
        self._file.write(cluster)
        self._write_header(
            label._replace(
                ended=now,
                frames=label.frames + 1,
                milliseconds=milliseconds,
                frame_bytes=label.frame_bytes + len(cluster),
            )
        )

    def _write_header(self, label: Label) -> None:
        self._file.seek(0)  # which first flushes the frame that the header is to count
        self._file.write(_header(label))
        self._file.flush()
        self._label = label

    def close(self) -> None:
        """Notes when the film ended, and drops whatever was half written."""
        with self._file:
            if self._label:
                self._file.truncate(_HEADER_BYTES + self._label.frame_bytes)
                self._write_header(self._label._replace(ended=time.time()))
