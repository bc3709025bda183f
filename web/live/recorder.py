"""Records the game at the table, when somebody has asked for that.

The camera's thread only puts frames in a queue. A `_Session`, which lasts from a start to a stop, has a
thread that writes them to the game's film. When the disk is slow the film loses frames, and the scorekeeper
loses none. The setting `recording` names the game, so that a restart goes on with the same film.
"""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

import cv2
import numpy as np

from scorer.errors import Illegal
from vision.arrays import Picture
from vision.sources.camera import Frame
from vision.sources.film import FilmFull, FilmWriter
from web.storage import films
from web.storage.changes import ChangeCounter
from web.storage.database import StorageError
from web.storage.films import Films
from web.storage.games import Games
from web.storage.logs import NoSuchGame
from web.storage.settings import Preferences

_MOST_QUEUED_BYTES = 60_000_000  # a second of 720p
_WAIT_SECONDS = 0.1  # for a frame, before looking whether the session is over
_TAIL_SECONDS = 2.0  # after the last move, since a replay may need a few more frames to decide the last throw
_CLOSING_SECONDS = 5.0  # for the last frames, after which a disk that hangs is left to it
_LEAST_STEP_SECONDS = 0.035  # a camera of 25 frames a second keeps them all, and one of 30 every other
_BUSY_SECONDS = 2.0  # after a change, in which no frame is left out: a throw is decided within that
_STILL_STEP_SECONDS = 0.25  # between the frames that are kept of a still table
_THUMBNAIL = 160, 90  # in which a die is still a few cells wide
_NOISE, _NOISY_VALUES = 10, 4  # grey levels by which so many of a thumbnail's values may differ when still
_NO_ROOM = "the disk is nearly full"


class _FrameFilter:
    """Picks the frames worth keeping: all while something happens, and few of a still table."""

    def __init__(self) -> None:
        self._kept = self._changed = -math.inf
        self._thumbnail: Picture | None = None  # as it was at the last change

    def keeps(self, t: float, picture: Picture) -> bool:
        since = t - self._kept if t >= self._kept else math.inf
        if since < _LEAST_STEP_SECONDS:
            return False
        tiny = cv2.resize(picture, _THUMBNAIL, interpolation=cv2.INTER_AREA)
        before = self._thumbnail
        if before is None or np.count_nonzero(cv2.absdiff(tiny, before) > _NOISE) > _NOISY_VALUES:
            self._thumbnail, self._changed = tiny, t
        if t - self._changed > _BUSY_SECONDS and since < _STILL_STEP_SECONDS:
            return False
        self._kept = t
        return True


class _Session:
    def __init__(self, game: str, write: Callable[["_Session"], None]) -> None:
        self.game, self.stopped = game, False
        self.trouble = ""  # why it stopped by itself
        self.frames: queue.SimpleQueue[tuple[int, Frame]] = queue.SimpleQueue()  # each with its count of gaps
        self.thread = threading.Thread(target=write, args=[self], name="recorder", daemon=True)


class Recorder:
    def __init__(self, films: Films, games: Games, preferences: Preferences, changes: ChangeCounter) -> None:
        self._films, self._games, self._preferences, self._changes = films, games, preferences, changes
        self._session: _Session | None = None
        self._gaps = 0
        self._switching = threading.RLock()
        if self._is_being_played(id := preferences.now.recording):
            self._begin(id)
        else:
            self._forget(id)

    def _is_being_played(self, id: str, or_within: float = 0.0) -> bool:
        """Says whether a game is at the table, and under way or over for less than `or_within` seconds."""
        with suppress(NoSuchGame, StorageError):
            if self._games.at_table == id:
                game = self._games[id]
                since_last_move = time.time() - game.last.at if game.last else math.inf
                return game.position.current is not None or 0 <= since_last_move < or_within
        return False

    def _runs(self, session: _Session) -> bool:
        return not session.stopped and self._is_being_played(session.game, _TAIL_SECONDS)

    @property
    def game(self) -> str | None:
        """The id of the game that is being recorded."""
        return session.game if (session := self._session) and self._runs(session) else None

    @property
    def trouble(self) -> str:
        """Why the game at the table is no longer recorded, until somebody has taken note."""
        return session.trouble if (session := self._session) and session.game == self._games.at_table else ""

    def why_not(self, id: str) -> str:
        """Returns what keeps this game from being recorded now, if anything does."""
        if not self._films.folder:
            return "The demo saves nothing, so it cannot be recorded."
        if not self._is_being_played(id):
            return "Only the game that is being played at the table can be recorded."
        try:
            return "" if self._films.disk_has_room() else f"There is no room for a film: {_NO_ROOM}."
        except OSError as error:
            return f"The data folder cannot be used ({error.strerror})."

    def start(self, id: str) -> None:
        with self._switching:
            if self.game == id:
                return
            if reason := self.why_not(id):
                raise Illegal(reason)
            self.close()
            self._preferences.change(recording=id)
            self._begin(id)
        self._changes.bump()

    def stop(self) -> None:
        with self._switching:
            self.close()
            self._forget(self._preferences.now.recording)
        self._changes.bump()

    def close(self) -> None:
        """Finishes the film, and remembers to go on with it at the next start."""
        with self._switching:
            session, self._session = self._session, None
            if session:
                session.stopped = True
                session.thread.join(_CLOSING_SECONDS)

    def delete(self, id: str) -> None:
        """Deletes the game's film, and stops recording it."""
        with self._switching:
            if self._session and self._session.game == id:
                self.stop()
            self._films.delete(id)
        self._changes.bump()

    def delete_all(self) -> None:
        with self._switching:
            self.stop()
            for id in self._films.games():
                self.delete(id)

    def offer(self, frame: Frame) -> None:
        """Takes a frame of the watched area from the camera's thread, and never waits."""
        session = self._session
        if not session or not self._runs(session):
            return
        if session.frames.qsize() * frame.picture.nbytes < _MOST_QUEUED_BYTES:
            session.frames.put((self._gaps, frame._replace(picture=frame.picture.copy())))

    def lose_sight(self) -> None:
        """Marks a gap: the next frame does not follow from the last, so the film gets a break."""
        self._gaps += 1

    def _begin(self, id: str) -> None:
        self._session = _Session(id, self._write)
        self._session.thread.start()

    def _forget(self, id: str) -> None:
        """Keeps the next start from going on with this game's recording."""
        if id and self._preferences.now.recording == id:
            with suppress(StorageError):  # a full disk must not keep a recording from stopping
                self._preferences.change(recording="")

    def _write(self, session: _Session) -> None:
        """Runs a session's thread, and notes why it ended if that was not asked for."""
        try:
            with closing(self._films.open(session.game)) as film:
                self._fill(film, session)
        except FilmFull:
            session.trouble = f"the film has reached {films.MOST_FILM_BYTES / 10**9:g} GB"
        except OSError as error:
            session.trouble = f"the film cannot be saved ({error.strerror or error})"
        except Exception:
            logging.getLogger(__name__).exception("A frame could not be recorded")
            session.trouble = "a picture could not be saved"
        if session.trouble or not session.stopped:  # it ended by itself, so no restart is to go on with it
            session.stopped = True
            self._forget(session.game)
            self._changes.bump()

    def _fill(self, film: FilmWriter, session: _Session) -> None:
        """Writes frames until the session is over and none are left."""
        view, frame_filter = None, _FrameFilter()
        while self._runs(session) or not session.frames.empty():
            try:
                gaps, frame = session.frames.get(timeout=_WAIT_SECONDS)
            except queue.Empty:
                continue
            view_before, view = view, (gaps, frame.view, frame.picture.shape)
            if view != view_before:
                film.leave_a_break()
                frame_filter = _FrameFilter()
            if not frame_filter.keeps(frame.t, frame.picture):
                continue
            if not self._films.disk_has_room():
                session.trouble = _NO_ROOM
                return
            film.add(frame.t, frame.picture)
