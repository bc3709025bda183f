"""Plays video files and streams through PyAV, which, unlike OpenCV, says what is wrong with them.

Import it only where one is played. It is large, and on macOS it prints a warning beside OpenCV's FFmpeg.
"""

import gc
import os
import time
from collections.abc import Iterator
from fractions import Fraction

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.filter import Graph

from vision.sources.camera import Frame

SAME_SPOT_SECONDS = 1.0  # faults that are closer than this are named as one
# A hole in time may be a still screen, and one in the bytes may be padding. Both at once are lost frames.
_HOLE_SECONDS, _HOLE_BYTES = 0.25, 4096
_SLACK_SECONDS, _SLACK_SHARE = 0.5, 0.05  # by the lesser of which a whole file may overstate its length
_USUAL_FPS = 30  # for frames that do not say when they come, or how long they last
_MOST_THREADS = 16  # beyond which FFmpeg gains nothing
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


def _converter(like: av.VideoFrame) -> Graph:
    """Returns a filter to BGR. It uses its memory again, and so takes a fifth less time than `reformat`."""
    gc.collect()  # earlier filters hold their memory in cycles, and would pile up as a stream reconnects
    graph = Graph()
    inlet = graph.add_buffer(None, like.width, like.height, like.format, time_base=Fraction(1))
    steps = graph.add("scale", threads="1"), graph.add("format", "bgr24"), graph.add("buffersink")
    graph.link_nodes(inlet, *steps).configure()
    return graph


class Playback:
    """Reads on past damage. Once `frames` has ended, `damage` and `is_cut_off` say what was met."""

    def __init__(self, timeouts: tuple[float, float] | None = None) -> None:
        """Only a live stream has `timeouts`: the seconds to wait for a picture, and for each packet."""
        self.damage: list[float] = []  # the times at which it begins
        self.is_cut_off = False
        self._timeouts = timeouts
        self._t, self._shown = -1.0, time.monotonic()  # the last frame's time, by its own clock and by ours

    def _note_damage(self) -> None:
        if not self.damage or self._t - self.damage[-1] > SAME_SPOT_SECONDS:
            self.damage.append(max(0, self._t))

    def _decoded(self, source: InputContainer, video: av.VideoStream) -> Iterator[av.VideoFrame]:
        """Yields the video's frames. The sound's packets count too, towards how much of the file is there."""
        reached = (source.start_time or 0) / av.time_base  # the second at which the packets so far end
        read_to, is_partial = 0, False  # the byte at which the last one ends, and whether it was broken
        for packet in source.demux():
            if self._timeouts and time.monotonic() - self._shown > self._timeouts[0]:
                return
            if (stamp := packet.dts if packet.pts is None else packet.pts) is not None:
                tick, at = float(packet.time_base or 0), packet.pos or read_to
                is_hole = read_to and at - read_to > _HOLE_BYTES and stamp * tick - reached > _HOLE_SECONDS
                if is_hole or packet.is_corrupt:
                    self._note_damage()
                reached = max(reached, stamp * tick + ((packet.duration or 0) * tick or 1 / _USUAL_FPS))
                read_to, is_partial = at + packet.size, packet.is_corrupt
            try:
                if packet.stream is video and not packet.is_corrupt:
                    yield from video.decode(packet)
            except av.FFmpegError:
                self._note_damage()
        counted = float(video.frames * (video.time_base or 0))  # an AVI states its length only in frames
        length = max(counted, (source.duration or 0) / av.time_base)
        self.is_cut_off = is_partial or length - reached > min(_SLACK_SECONDS, _SLACK_SHARE * length)

    def frames(self, address: str, options: dict[str, str] | None = None) -> Iterator[Frame]:
        """Yields upright frames. Raises `av.FFmpegError` if it will not open, or cannot be read on."""
        with av.open(address, options=options, timeout=self._timeouts, metadata_errors="ignore") as source:
            video, converted = source.streams.best("video"), None
            if not isinstance(video, av.VideoStream) or not video.codec_context:
                return
            video.thread_type = "SLICE" if self._timeouts else "AUTO"  # each of AUTO's holds a frame back
            video.thread_count = min(os.cpu_count() or 1, _MOST_THREADS)
            start = float((video.start_time or 0) * (video.time_base or 0))
            for frame in self._decoded(source, video):
                if frame.is_corrupt:
                    self._note_damage()
                stamp = 0.0 if frame.pts is None else frame.time - start
                self._t = stamp if stamp > self._t else self._t + 1 / (video.guessed_rate or _USUAL_FPS)
                self._shown = time.monotonic()
                if (layout := (frame.width, frame.height, frame.format.name)) != converted:
                    converter, converted = _converter(frame), layout
                converter.push(frame)
                picture = np.ascontiguousarray(converter.pull().to_ndarray(), np.uint8)
                turn = _TURNS.get(frame.rotation % 360)
                yield Frame(self._t, picture if turn is None else np.asarray(cv2.rotate(picture, turn)))
