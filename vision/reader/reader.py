"""From a picture to a reading: find faces, read each, and keep those that belong on one table."""

import copy
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from vision.arrays import Picture
from vision.images import Pyramid
from vision.reader.doubts import cocked, doubt_about, doubt_about_mark
from vision.reader.faces import Face, first_looks, looked_again
from vision.reader.finder import FEW_WEAK, LARGEST, MANY_WEAK, Find, finds_at, new_among
from vision.reader.marks import Mark, MarkReader, TaughtFace, portrait_of
from vision.reader.outputs import MARKED
from vision.reader.reading import Die, Reading
from vision.reader.selection import Selection, count_distractions
from vision.reader.settings import Settings
from vision.runtime import WEIGHTS, Network

Place = tuple[float, float, float]  # x, y and size

_HINT_SCORE = 0.4  # as if the finder had thought it fair
_COARSE_PIXELS = 256 * 256  # the most that the finder is shown at first
_HASTY_SIZE, _CAREFUL_SIZE, _CLOSE_SIZE = 13.0, 17.0, 27.0  # what a die of known size is shrunk to
_MAY_BE_MARKED = 0.03
_MOST_PIXELS = 1280 * 1280


class Reader:
    """Safe to share between threads."""

    def __init__(self, weights: Path = WEIGHTS, settings: Settings | None = None) -> None:
        """A network that is not among the `weights` is the shipped one."""
        if not any(weights.glob("*.onnx")):
            raise FileNotFoundError(f"There is no .onnx file in {weights}.")
        files = {file.stem: file for folder in (WEIGHTS, weights) for file in folder.glob("*.onnx")}
        self._settings = settings or Settings()
        self._finder, self._faces = Network(files["finder"]), Network(files["faces"])
        self.marks = MarkReader(Network(files["marks"]))
        self._taught: Callable[[], Sequence[TaughtFace]] = tuple

    def knowing(self, taught: Callable[[], Sequence[TaughtFace]]) -> "Reader":
        """One that knows these faces too. It asks at each reading, since a table learns as it plays."""
        reader = copy.copy(self)
        reader._taught = taught
        return reader

    @cached_property
    def hand_finder(self) -> Network:
        """Only footage needs it."""
        return Network(WEIGHTS / "hands.onnx")

    def _faces_at(
        self,
        pyramid: Pyramid,
        scales: list[float],
        known: list[Face],
        also: Sequence[Find] = (),
        most_weak: int = FEW_WEAK,
    ) -> list[Face]:
        """The faces known, and those that these scales add."""
        finds = finds_at(self._finder, pyramid, scales, most_weak)
        finds = new_among(finds + new_among(also, finds), [face.place for face in known if face.plain])
        return known + first_looks(self._faces, pyramid, finds)

    def _search(self, pyramid: Pyramid) -> list[Face]:
        """From coarse to fine, until some pips are plain. Then once more, at the scale that suits those.

        Print hides dice from the finder, so a busy table is also searched more closely.
        """
        area = pyramid.width * pyramid.height
        scales, finest = [min(0.5, math.sqrt(_COARSE_PIXELS / area))], min(1, math.sqrt(_MOST_PIXELS / area))
        while LARGEST / scales[-1] < 0.6 * min(pyramid.width, pyramid.height):
            scales.append(scales[-1] / 3)
        faces, scale = self._faces_at(pyramid, scales, []), scales[0]
        while not _plain_pips(faces) and scale < 0.6 * finest:
            scale = min(finest, 2.3 * scale)
            faces = self._faces_at(pyramid, [scale], faces)
        if not faces:
            return []
        likely = _plain_pips(faces) or [max(faces, key=lambda face: face.presence * face.score)]
        size = statistics.median(face.size for face in likely)
        faces = self._faces_at(pyramid, [min(finest, _CAREFUL_SIZE / size)], faces)
        if count_distractions(faces) >= self._settings.busy_table:
            faces = self._faces_at(pyramid, [min(finest, _CLOSE_SIZE / size)], faces, most_weak=MANY_WEAK)
        return faces

    def read(
        self,
        picture: Picture,
        die_size: float | None = None,
        careful: bool = True,
        hints: Sequence[Place] = (),
    ) -> Reading:
        """Knowing `die_size` spares the search over scales. Without `careful`, each face gets one look.

        With a `die_size`, the `hints` are looked at, whatever the finder says.
        """
        pyramid = Pyramid(picture)
        if die_size:
            scale = min(1, (_CAREFUL_SIZE if careful else _HASTY_SIZE) / die_size)
            faces = self._faces_at(pyramid, [scale], [], [Find(_HINT_SCORE, *place) for place in hints])
        else:
            faces = self._search(pyramid)
        chosen = Selection(faces, self._settings, die_size)
        if careful:
            faces = [
                looked_again(self._faces, pyramid, face, chosen.from_above) for face in chosen.candidates
            ]
            chosen = Selection(faces, self._settings, die_size, chosen.lookalikes)
        among_pips = 2 * sum(face.marked for face in chosen.dice) < len(chosen.dice)
        found = []
        for face, is_cocked in zip(chosen.dice, cocked(chosen.dice, max(picture.shape)), strict=True):
            die = self._by_its_pips(face, picture, chosen, is_cocked)
            if _may_be_marked(face, die) or not among_pips:
                die = self._with_mark(face, die, portrait_of(pyramid, face), among_pips)
            found.append(die)
        return Reading.of(sorted(found, key=lambda die: (die.value, die.x)), chosen.stray)

    def _by_its_pips(self, face: Face, picture: Picture, chosen: Selection, is_cocked: bool) -> Die:
        confidence, belief = chosen.confidence(face), chosen.belief(face)
        doubt = doubt_about(face, picture, confidence, belief, is_cocked, self._settings)
        as_a_die = doubt and doubt_about(face, picture, confidence / belief, 1, is_cocked, self._settings)
        place, pips = (face.x, face.y, face.size), tuple(map(tuple, face.pips.tolist()))
        legible = bool(doubt) and not as_a_die
        return Die(face.value, *place, confidence, pips, face.runner_up, doubt, face.colour, legible=legible)

    def _with_mark(self, face: Face, die: Die, portrait: bytes, among_pips: bool) -> Die:
        """If its pips are the better reading, a doubtful die keeps its portrait, and may yet be taught."""
        mark = self.marks.read(portrait, self._taught())
        if not _shows(mark, face, die, among_pips):
            return replace(die, portrait=portrait) if die.doubt else die
        return replace(
            die,
            value=mark.value,
            runner_up=mark.runner_up,
            confidence=die.confidence * mark.confidence,
            pips=(),
            doubt=doubt_about_mark(mark, die.doubt, among_pips),
            portrait=portrait,
            legible=False,
        )


def _plain_pips(faces: list[Face]) -> list[Face]:
    return [face for face in faces if face.plain and not face.marked]


def _may_be_marked(face: Face, die: Die) -> bool:
    return face.marked or (bool(die.doubt) and face.odds[MARKED] > _MAY_BE_MARKED)


def _shows(mark: Mark, face: Face, die: Die, among_pips: bool) -> bool:
    """A star can pass for six pips, and a small numeral for one."""
    if face.marked or (_may_be_marked(face, die) and not among_pips):
        return True
    return mark.sure and (not among_pips if mark.numeral else bool(die.doubt))


@cache
def shipped_reader() -> Reader:
    return Reader()


def read_dice(picture: Picture) -> Reading:
    """Find and read the dice in a BGR picture, such as `load_image` returns."""
    if picture.dtype != "uint8" or picture.shape[2:] != (3,) or not picture.size:
        raise ValueError("A picture is an 8-bit array of rows, columns and three colours (BGR).")
    return shipped_reader().read(picture)
