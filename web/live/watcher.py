"""The live table: joins a camera to the game being played."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from scorer.errors import Illegal, Refused
from scorer.game.log import Event, Game
from scorer.game.position import Position
from scorer.play.decisions import decide_photo, decide_sighting
from vision.arrays import Picture
from vision.drawing import marked
from vision.framing import Area, framing_advice, watched
from vision.images import as_jpeg
from vision.reader.reader import read_dice, shipped_reader
from vision.reader.reading import Reading
from vision.sources.capture import Camera, display_name, open_camera
from vision.sources.video import CameraError, Frame
from vision.throws.detector import SeenThrow, ThrowDetector, more_than_one
from web.live.sightings import picture_of, sighting_of, wholeness
from web.storage.games import Games
from web.storage.pulse import Pulse
from web.storage.settings import Preferences
from web.storage.store import NoSuchGame, StorageError

_TEST_SECONDS = 60
_STIR_SECONDS = 1.0
_PREVIEW_SECONDS = 0.2


class View(NamedTuple):
    whole: Picture
    part: Picture  # the area that is watched
    area: Area
    reading: Reading


class Activity(NamedTuple):
    state: str  # none, starting, disconnected, paused, ended, testing, moving or watching
    detail: str = ""
    pictured: bool = False


class Table:
    def __init__(self, games: Games, preferences: Preferences, pulse: Pulse) -> None:
        self._games, self._preferences, self._pulse = games, preferences, pulse
        self.source = "none"
        self.camera: Camera | None = None
        self.activity = Activity("none")
        self.view: View | None = None
        self.test_throw: Reading | None = None
        self.mishap = ""  # why the last throw that was seen could not be scored
        self.on_end: Callable[[], None] = lambda: None
        self._testing_until = self._stirred = -math.inf
        self._preview = (0.0, b"")
        self._watcher: threading.Thread | None = None
        self._switching = threading.Lock()

    def use(self, source: str) -> None:
        camera = open_camera(source)
        with self._switching:
            old, self.camera, self.source, self.view = self.camera, camera, source, None
            if old:
                old.close()
            if self._watcher:
                self._watcher.join(1)
            self._show(Activity("starting" if camera else "none"))
            self._watcher = threading.Thread(target=self._watch, args=[camera], name="table", daemon=True)
            self._watcher.start()

    def do_without(self, cause: str) -> None:
        self._show(Activity("disconnected", cause))

    def close(self) -> None:
        self.use("none")

    @property
    def source_name(self) -> str:
        return {"none": "No camera", "browser": "A phone or browser"}.get(self.source) or display_name(
            self.source
        )

    def start_test(self) -> None:
        self._testing_until, self.test_throw = time.monotonic() + _TEST_SECONDS, None
        self._pulse.beat()

    @property
    def _testing(self) -> bool:
        return time.monotonic() < self._testing_until

    def _show(self, activity: Activity) -> None:
        activity = activity._replace(pictured=self.view is not None)
        if activity != self.activity:
            self.activity = activity
            self._pulse.beat()

    def _position(self) -> Position | None:
        id = self._games.at_table
        return self._games[id].position if id else None

    def _watch(self, camera: Camera | None) -> None:
        detector = ThrowDetector(shipped_reader()) if camera else None
        while camera and detector and camera is self.camera:
            try:
                if not self._step(camera, detector):
                    return
            except (Refused, StorageError, NoSuchGame, CameraError) as error:
                self.mishap = str(error)
                self._pulse.beat()
            except Exception:
                logging.getLogger(__name__).exception("A camera frame could not be handled")
                time.sleep(1)

    def _step(self, camera: Camera, detector: ThrowDetector) -> bool:
        """Handle one frame, if there is one. False once a recording has ended."""
        position = self._position()
        paused = self._preferences.now.paused and not self._testing
        awaited = position and position.current is not None and not (camera.stills and position.waiting)
        if paused or (camera.recorded and not awaited and not self._testing):
            if not camera.recorded:
                self.view = None
                detector.forget()
            self._show(Activity("paused" if paused else "watching"))
            time.sleep(0.05)
            return True
        frame = camera.read(0.2)
        if camera is not self.camera:
            return False
        if frame:
            self._look(frame, camera, detector, position)
        elif camera.ended:
            if self.view and (seen := detector.finish(self.view.part)):
                self._report(seen)
            self._show(Activity("disconnected", camera.trouble) if camera.trouble else Activity("ended"))
            self.on_end()
            return False
        elif camera.trouble:
            detector.forget()
            self.view = None
            self._show(Activity("disconnected", camera.trouble))
        return True

    def _look(self, frame: Frame, camera: Camera, detector: ThrowDetector, position: Position | None) -> None:
        area = self._preferences.now.area
        part = watched(frame.picture, area)
        if camera.stills:
            reading = read_dice(part)
            seen = SeenThrow(frame.t, reading, (), part) if reading.dice else None
        else:
            seen = detector.feed(frame.t, part, wholeness(position) if position else more_than_one)
            reading = detector.reading
        self.view = View(frame.picture, part, area, reading)
        if seen:
            self._report(seen, camera.stills)
        # A hand over the dice starts and stops them all the time, and each change redraws every screen.
        self._stirred = -math.inf if seen else time.monotonic() if detector.moving else self._stirred
        moving = time.monotonic() - self._stirred < _STIR_SECONDS
        self._show(Activity("testing" if self._testing else "moving" if moving else "watching"))

    def _picture(self, seen: SeenThrow) -> tuple[str, bytes] | None:
        return picture_of(seen) if self._preferences.now.keep_pictures else None

    def _report(self, seen: SeenThrow, photo: bool = False) -> None:
        id, self.mishap = self._games.at_table, ""
        if self._testing or not id:
            self._testing_until, self.test_throw = 0, seen.thrown
            self._pulse.beat()
            return
        picture = self._picture(seen)
        name = picture[0] if picture else ""
        self._games.change(
            id, lambda game, now: decide_sighting(game, sighting_of(seen, now, name, photo), now), picture
        )

    def take_photo(self, id: str, photo: Picture, ask: bool) -> tuple[Reading, bool]:
        """Returns the reading, and whether it was scored. With `ask`, one that was not becomes a question."""
        reading, scored = read_dice(photo), False
        seen = SeenThrow(0, reading, (), photo)
        picture = self._picture(seen) if reading.dice else None

        def decision(game: Game, now: float) -> list[Event]:
            nonlocal scored
            game.position.check_not_over()
            sighting = sighting_of(seen, now, picture[0] if picture else "", photo=True)
            if reading.sure:
                try:
                    events, scored = decide_photo(game, sighting, now), True
                    return events
                except Illegal as refusal:
                    sighting = msgspec.structs.replace(sighting, doubt=str(refusal))
            return decide_sighting(game, sighting, now) if ask and reading.dice else []

        self._games.change(id, decision, picture)
        return reading, scored

    def preview(self) -> bytes | None:
        """Drawn once for however many screens ask."""
        view = self.view
        if view and time.monotonic() - self._preview[0] > _PREVIEW_SECONDS:
            self._preview = time.monotonic(), as_jpeg(marked(view.part, view.reading.dice, 800))
        return self._preview[1] if view else None

    def whole_preview(self) -> bytes | None:
        if not (view := self.view):
            return None
        left, top, _, _ = view.area
        dx, dy = left * view.whole.shape[1], top * view.whole.shape[0]
        dice = [
            replace(die, x=die.x + dx, y=die.y + dy, pips=tuple((x + dx, y + dy) for x, y in die.pips))
            for die in view.reading.dice
        ]
        return as_jpeg(marked(view.whole, dice, 960))

    def advice(self) -> list[str]:
        view = self.view
        return framing_advice(view.part, view.reading) if view else []
