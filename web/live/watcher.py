"""The camera's thread: it passes frames to the scorekeeper, and says how the camera stands.

Each camera gets a thread, which ends when another camera takes its place. A step reads one frame, crops it to
the watched area, and gives it to the recorder, the scorekeeper and the previews. A gap, such as a pause or a
new area, makes them "lose sight": the next frame is not compared with the last.

The `Activity` is what pages say of the camera. Screens redraw only when that changes, not at each frame.
"""

import logging
import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from scorer.errors import Refused
from vision.framing import WHOLE, watched
from vision.reader.reader import Reader
from vision.sources.camera import Camera, CameraError, Frame, Status
from vision.sources.none import NoCamera
from vision.sources.pace import Pace
from web.live.previews import Previews, View
from web.live.recorder import Recorder
from web.live.scorekeeper import Scorekeeper
from web.live.table_pad import TablePad
from web.live.watched_area import WatchedArea
from web.storage.changes import ChangeCounter
from web.storage.database import StorageError
from web.storage.logs import NoSuchGame
from web.storage.settings import Preferences

_FRAME_WAIT_SECONDS = 0.2  # before looking whether the camera has been paused or replaced
_IDLE_SECONDS = 0.05  # between looks at whether a pause is over
_SWITCH_SECONDS = 1.0  # for the old camera's thread to end. One that is stuck must not hold up the page
_AFTER_A_FAULT_SECONDS = 1.0  # so that a fault at every frame does not flood the terminal
# A hand over the dice starts and stops them all the time, and each change of status redraws every screen.
_MOVING_SECONDS = 1.0


class Activity(NamedTuple):
    status: Status
    detail: str = ""
    pictured: bool = False  # there is a preview
    slow: bool = False  # too few frames are looked at, because of the camera, its link or this computer
    area_lost: bool = False  # see `watched_area`


class Watcher:
    def __init__(
        self,
        reader: Callable[[], Reader],
        pad: TablePad,
        previews: Previews,
        recorder: Recorder,
        preferences: Preferences,
        changes: ChangeCounter,
    ) -> None:
        self._reader = reader  # called on the camera's thread, since the networks take a moment to load
        self._pad, self._previews, self._preferences, self._changes = pad, previews, preferences, changes
        self._recorder = recorder
        self.camera: Camera = NoCamera()
        self.activity = Activity(Status.NONE)
        self.on_end: Callable[[], None] = lambda: None  # called when a recording ends
        self.keeper: Scorekeeper | None = None  # it outlives a camera, to remember what lay on the table
        self.on_trial: Callable[[], None] | None = None  # to be called if this camera gives one
        self.area = WatchedArea(preferences)
        self._last_area, self._last_motion = preferences.now.area, -math.inf
        self._pace = Pace()
        self._seeing = threading.Lock()  # an old camera's thread may still be at its last frame
        self._thread: threading.Thread | None = None
        self._switching = threading.Lock()

    def use(self, camera: Camera, once_it_works: Callable[[], None] | None = None) -> None:
        """Closes the old camera and watches this one. `once_it_works` is called at its first picture."""
        with self._switching:
            old, self.camera = self.camera, camera
            old.close()
            if self._thread:
                self._thread.join(_SWITCH_SECONDS)
            self._previews.clear()
            self._pace, self.on_trial = Pace(), once_it_works
            self._show(camera.status, camera.trouble)
            self._changes.bump()  # its name is new, even where its status is not
            if camera.present:
                self._thread = threading.Thread(
                    target=self._watch, args=[camera], name="watcher", daemon=True
                )
                self._thread.start()

    def close(self) -> None:
        self.use(NoCamera())

    def _show(self, status: Status, detail: str = "") -> None:
        view = self._previews.view
        activity = Activity(status, detail, view is not None, self._pace.slow, bool(view and view.area_lost))
        if activity != self.activity:
            self.activity = activity
            self._changes.bump()

    def _watch(self, camera: Camera) -> None:
        with self._seeing:
            keeper = self.keeper = self.keeper or Scorekeeper(self._reader(), self._pad)
            self._lose_sight(keeper)
            self._follow(camera, keeper)

    def _follow(self, camera: Camera, keeper: Scorekeeper) -> None:
        while camera is self.camera:
            try:
                if camera.status == Status.ENDED:
                    self._end(camera, keeper)
                    return
                self._step(camera, keeper)
            except (Refused, StorageError, NoSuchGame, CameraError) as error:
                self._pad.fail(str(error))
            except Exception:
                logging.getLogger(__name__).exception("A camera frame could not be handled")
                time.sleep(_AFTER_A_FAULT_SECONDS)

    def _end(self, camera: Camera, keeper: Scorekeeper) -> None:
        keeper.finish()
        self._show(Status.DISCONNECTED if camera.trouble else Status.ENDED, camera.trouble)
        self.on_end()

    def _should_read(self, camera: Camera) -> bool:
        """Says whether to read on. A recording plays only for a test throw, a game in play, or a film."""
        if not camera.recorded or self._pad.testing or (self._recorder.game and not camera.stills):
            return True
        position = self._pad.position
        return bool(position and position.current is not None)

    def _lose_sight(self, keeper: Scorekeeper) -> None:
        keeper.lose_sight()
        self._recorder.lose_sight()
        self._previews.clear()
        self._pace = Pace()

    def _step(self, camera: Camera, keeper: Scorekeeper) -> None:
        paused = self._preferences.now.paused and not self._pad.testing
        if paused or not self._should_read(camera):
            if not camera.recorded:
                self._lose_sight(keeper)
            self._show(Status.PAUSED if paused else Status.WATCHING)
            time.sleep(_IDLE_SECONDS)
            return
        frame = camera.read(_FRAME_WAIT_SECONDS)
        if camera is not self.camera:
            return
        if frame:
            self._look(frame, camera, keeper)
        elif camera.status in (Status.STARTING, Status.DISCONNECTED):
            self._lose_sight(keeper)
            self._show(camera.status, camera.trouble)

    def _look(self, frame: Frame, camera: Camera, keeper: Scorekeeper) -> None:
        """Takes one frame through the recorder, the scorekeeper and the previews."""
        once_it_works, self.on_trial = self.on_trial, None
        if once_it_works:
            once_it_works()
        area_lost = self.area.is_lost_in(frame.picture, camera)
        area = WHOLE if area_lost else self.area.of(camera)
        part = frame._replace(picture=watched(frame.picture, area))
        if area != self._last_area:
            self._last_area = area
            keeper.lose_sight()
            self._recorder.lose_sight()
        # A replay would score a test throw, and an area may be there to keep the room out of the film.
        if camera.stills or self._pad.testing or area_lost:
            self._recorder.lose_sight()
        else:
            self._recorder.offer(part)
        throws_before = keeper.throws
        if camera.stills:
            keeper.see_photo(part)
        else:
            keeper.see(part)
        if not camera.recorded:
            self._pace.count(frame.t)
        self._previews.show(frame.t, View(frame.picture, part.picture, area, keeper.reading, area_lost))
        self._show_motion(has_thrown=keeper.throws > throws_before, is_moving=keeper.moving)

    def _show_motion(self, has_thrown: bool, is_moving: bool) -> None:
        """Shows the dice as moving until they have been still for a moment, or a throw has been read."""
        if has_thrown:
            self._last_motion = -math.inf
        elif is_moving:
            self._last_motion = time.monotonic()
        if self._pad.testing:
            self._show(Status.TESTING)
        elif time.monotonic() - self._last_motion < _MOVING_SECONDS:
            self._show(Status.MOVING)
        else:
            self._show(Status.WATCHING)
