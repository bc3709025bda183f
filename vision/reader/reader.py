"""From a picture to a reading: `search` finds its faces, and `judging` makes dice of them."""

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
    """Holds the networks, and reads pictures with them. It is safe to share between threads."""

    def __init__(self, networks: Callable[[str], Network], weights: Weights) -> None:
        """`networks` gives each by its name, and `weights` are those of the chances."""
        self._networks, self._weights = networks, weights
        self.searcher = Searcher(networks, weights)
        self.marks = MarkReader(networks)
        self.taught: Callable[[], Sequence[TaughtFace]] = tuple

    def knowing(self, taught: Callable[[], Sequence[TaughtFace]]) -> "Reader":
        """Returns a reader that knows these faces too. It asks at each reading, as a table learns in play."""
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
        """Returns the reading of these candidates, and those of them that are worth another look."""
        return judged(context, self._weights, lambda crop: self.marks.read(crop, self.taught()))


def load_reader(folder: Path) -> Reader:
    """Returns a reader with the weights in a folder, and the shipped ones for any that it lacks.

    Each network is loaded when it is first needed.
    """
    if not any(folder.glob("*.onnx")):
        raise FileNotFoundError(f"There is no .onnx file in {folder}.")
    files = {file.name: file for each in (WEIGHTS, folder) for file in each.iterdir()}
    weights = msgspec.json.decode(files["chances.json"].read_bytes(), type=Weights)
    return Reader(cache(lambda name: Network(files[f"{name}.onnx"])), weights)


@cache
def shipped_reader() -> Reader:
    return load_reader(WEIGHTS)


def read_dice(picture: Picture) -> Reading:
    """Find and read the dice in a BGR picture, such as `load_image` returns."""
    if picture.dtype != "uint8" or picture.shape[2:] != (3,) or not picture.size:
        raise ValueError("A picture is an 8-bit array of rows, columns and three colours (BGR).")
    return shipped_reader().read(picture)
