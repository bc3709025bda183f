"""A folder of photos as the camera. Each photo is a throw."""

import os
from collections.abc import Iterator
from pathlib import Path

from vision.images import ImageError, load_image, photos_in
from vision.sources.camera import CameraError, Frame
from vision.sources.recording import Recording

_SECONDS_EACH = 2.0  # between photos, so that each throw can be seen on the page
_MOST_NAMED = 3  # photos that cannot be read, in one message


class PhotoFolder(Recording):
    stills = True

    def __init__(self, source: str) -> None:
        super().__init__(source, self._photos(Path(source)))

    @classmethod
    def takes(cls, source: str) -> bool:
        return os.path.isdir(source)

    def _photos(self, folder: Path) -> Iterator[Frame]:
        """Yields each photo that can be read. At the end, `CameraError` names those that cannot."""
        files, skipped = photos_in(folder), []
        if not files:
            raise CameraError(f"There are no photos in {folder.name}.")
        for index, file in enumerate(files):
            try:
                yield Frame(index * _SECONDS_EACH, load_image(file))
            except ImageError as error:
                skipped.append(f"{file.name}: {error}")
        if skipped:
            count = f" In all, {len(skipped)} photos were skipped." if skipped[_MOST_NAMED:] else ""
            raise CameraError(" ".join(skipped[:_MOST_NAMED]) + count)
