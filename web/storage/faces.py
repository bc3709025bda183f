"""The faces that this table has taught: its emblems and symbols."""

import hashlib
import threading
from collections.abc import Callable, Sequence

from vision.reader.marks import TaughtFace, is_face_crop
from web.storage.changes import ChangeCounter
from web.storage.database import Database


def name_of(face: TaughtFace) -> str:
    """Returns the name by which addresses and forms refer to a face: a digest of its crop."""
    return hashlib.sha256(face.crop).hexdigest()[:16]


class Faces:
    """Holds the taught faces as they are `now`. A damaged one is left out, and so is asked about again."""

    def __init__(self, database: Database, changes: ChangeCounter) -> None:
        self._database, self._changes = database, changes
        self._changing = threading.Lock()
        rows = database.read(
            "SELECT value, CAST(portrait AS BLOB) FROM faces WHERE value IN (0, 1, 2, 3, 4, 5, 6)"
        )
        self.now: Sequence[TaughtFace] = tuple(TaughtFace(*row) for row in rows if is_face_crop(row[1]))

    def change(self, changed: Callable[[Sequence[TaughtFace]], Sequence[TaughtFace]]) -> None:
        """Stores what `changed` makes of today's faces. Of two with the same crop, the later one stays."""
        with self._changing:
            faces = tuple({face.crop: face for face in changed(self.now)}.values())
            with self._database.transaction() as connection:
                connection.execute("DELETE FROM faces")
                connection.executemany("INSERT INTO faces (value, portrait) VALUES (?, ?)", faces)
            self.now = faces
        self._changes.bump()
