"""From a picture to a reading: `search` finds its faces, and `judging` weighs them."""

import copy
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import msgspec

from vision.arrays import Picture
from vision.images import Pyramid
from vision.reader.chances import Weights
from vision.reader.context import Context
from vision.reader.faces import Face
from vision.reader.judging import judged
from vision.reader.marks import MarkReader, TaughtFace
from vision.reader.reading import Reading
from vision.reader.search import Searcher
from vision.runtime import WEIGHTS, Network


class Reader:
    """Safe to share between threads."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        """What is not among the `weights` is as shipped. Each network is loaded when it is first needed."""
        if not any(weights.glob("*.onnx")):
            raise FileNotFoundError(f"There is no .onnx file in {weights}.")
        files = {file.name: file for folder in (WEIGHTS, weights) for file in folder.iterdir()}
        self._networks: Callable[[str], Network] = cache(lambda name: Network(files[f"{name}.onnx"]))
        self._weights = msgspec.json.decode(files["chances.json"].read_bytes(), type=Weights)
        self.searcher = Searcher(self._networks, self._weights)
        self.marks = MarkReader(self._networks("marks"))
        self.taught: Callable[[], Sequence[TaughtFace]] = tuple

    def knowing(self, taught: Callable[[], Sequence[TaughtFace]]) -> "Reader":
        """One that knows these faces too. It asks at each reading, since a table learns as it plays."""
        reader = copy.copy(self)
        reader.taught = taught
        return reader

    @property
    def hand_finder(self) -> Network:
        return self._networks("hands")

    def read(self, picture: Picture) -> Reading:
        """Reads a picture of which nothing is known."""
        return self.judge(self.searcher.search(Pyramid(picture)))[0]

    def judge(self, context: Context) -> tuple[Reading, list[Face]]:
        """The reading of these faces, and those of them that are worth another look."""
        return judged(context, self._weights, lambda crop: self.marks.read(crop, self.taught()))


@cache
def shipped_reader() -> Reader:
    return Reader()


def read_dice(picture: Picture) -> Reading:
    """Find and read the dice in a BGR picture, such as `load_image` returns."""
    if picture.dtype != "uint8" or picture.shape[2:] != (3,) or not picture.size:
        raise ValueError("A picture is an 8-bit array of rows, columns and three colours (BGR).")
    return shipped_reader().read(picture)
