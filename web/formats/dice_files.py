"""A dice file: the faces that were taught, each as a value and a small picture."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import astuple

from scorer.errors import Malformed
from vision.reader.marks import TaughtFace, is_face_crop
from web.formats.headings import Heading, check_heading
from web.formats.text import text_of

_HEADING = Heading("zonkcam-dice", 1)


class _Face(msgspec.Struct):
    value: Annotated[int, msgspec.Meta(ge=0, le=6)]
    picture: bytes


class _DiceFile(Heading, kw_only=True):
    faces: list[_Face]


def faces_in(file: Path) -> list[TaughtFace]:
    """Returns the faces in a dice file, or none for an empty file. Raises `Malformed` or `OSError`."""
    try:
        if not (text := text_of(file.read_bytes()).strip()):
            return []
        check_heading(text, _HEADING)
        faces = msgspec.json.decode(text, type=_DiceFile).faces
        if not all(is_face_crop(face.picture) for face in faces):
            raise ValueError("a face's picture is damaged")
    except ValueError as error:
        raise Malformed(
            f"{file.name} is not a dice file that this Zonkcam reads: {str(error).rstrip('.')}."
        ) from None
    return [TaughtFace(face.value, face.picture) for face in faces]


def save_faces(file: Path, faces: Iterable[TaughtFace]) -> None:
    """Writes a dice file. The old file stays whole until the new one is."""
    contents = msgspec.json.encode(_DiceFile(*astuple(_HEADING), faces=[_Face(*face) for face in faces]))
    file = file.resolve()
    unfinished = file.with_name(f"{file.name}.part")
    unfinished.write_bytes(msgspec.json.format(contents))
    unfinished.replace(file)
