"""The throws in footage, where there is no game to score them in."""

from collections.abc import Iterable, Iterator

from vision.reader.reader import Reader
from vision.sources.camera import Frame
from vision.throws.detector import ThrowDetector
from vision.throws.observation import Observation
from vision.throws.observer import Observer
from vision.throws.reports import SeenThrow


def throws_in(frames: Iterable[Frame | Observation], reader: Reader) -> Iterator[SeenThrow]:
    """Yields each likely throw as it comes to rest. A saved minute's frames have been observed already."""
    observer, detector = Observer(reader), ThrowDetector()
    for frame in frames:
        observation = frame if isinstance(frame, Observation) else observer.observe(frame)
        if observation and isinstance(seen := detector.see(observation), SeenThrow) and seen.likely:
            yield seen
    if (seen := detector.finish()) and seen.likely:
        yield seen
