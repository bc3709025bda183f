"""A folder of photos as the camera. Each photo is a throw."""

import os
from collections.abc import Iterator
from pathlib import Path

from vision.images import ImageError, load_image, photos_in
from vision.sources.camera import CameraError, Frame
from vision.sources.recording import Recording

_SECONDS_EACH = 2.0  # between photos, so that each throw can be seen on the page


class PhotoFolder(Recording):
    stills = True

    def __init__(self, source: str) -> None:
        super().__init__(source, self._photos(Path(source)))

    @classmethod
    def takes(cls, source: str) -> bool:
        return os.path.isdir(source)

    def _photos(self, folder: Path) -> Iterator[Frame]:
        files = photos_in(folder)
        if not files:
            raise CameraError(f"There are no photos in {folder.name}.")
        for index, file in enumerate(files):
            try:
                picture, self.trouble = load_image(file), ""
                yield Frame(index * _SECONDS_EACH, picture)
            except ImageError as error:
                self.trouble = f"{file.name}: {error}"
