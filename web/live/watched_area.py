"""The part of the picture that is watched, and the view that it belongs to.

An area may be there to keep the room private, and in another view it would show other things. So the first
picture seen through it ties it to that camera and that shape. In any other picture the area is lost: all is
read, and none of it is shown or recorded.
"""

import math
import os
from contextlib import suppress
from zlib import crc32

from vision.arrays import Picture
from vision.framing import WHOLE, Area
from vision.sources.camera import Camera
from web.storage.database import StorageError
from web.storage.settings import Preferences

_SAME_SHAPE = 0.05  # by which two sizes of one view may differ in shape, as 1280 by 720 and 640 by 352 do


def _checksum(source: str) -> int:
    return crc32(os.fsencode(source))


class WatchedArea:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def choose(self, area: Area) -> None:
        self._preferences.change(area=area, area_aspect=0.0, area_camera=0)

    def _is_for(self, source: str) -> bool:
        """Is it tied to this camera, or else to none yet?"""
        return self._preferences.now.area_camera in (0, _checksum(source))

    def choose_camera(self, source: str) -> None:
        """Remembers the camera that a person has chosen, and drops an area that was another's."""
        settings = self._preferences.now
        is_its_own = self._is_for(source) if settings.area_camera else source == settings.camera
        self._preferences.change(camera=source, area=settings.area if is_its_own else WHOLE)

    def of(self, camera: Camera) -> Area:
        """Returns the area to watch. A recording is not cropped by another camera's."""
        return WHOLE if camera.recorded and not self._is_for(camera.source) else self._preferences.now.area

    def is_lost_in(self, picture: Picture, camera: Camera) -> bool:
        """Says whether a picture has another shape or camera than the first, to which it ties a new area."""
        if self.of(camera) == WHOLE:
            return False
        settings, shape = self._preferences.now, picture.shape[1] / picture.shape[0]
        first_shape = settings.area_aspect or shape
        if not settings.area_camera:
            with suppress(StorageError):
                self._preferences.change(area_aspect=first_shape, area_camera=_checksum(camera.source))
        return not (self._is_for(camera.source) and math.isclose(shape, first_shape, rel_tol=_SAME_SHAPE))
