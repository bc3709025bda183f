"""The reader's CPU time beside the usual method: blobs on the median-blurred grey picture, clustered."""

from itertools import chain
from statistics import mean, median

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components

from tests.benchmarks.timing import cpu
from tests.support.filmer import Filmer
from tests.support.running import REAL
from tests.support.samples import SAMPLES
from vision import load_image, read_dice
from vision.images import Pyramid, as_jpeg
from vision.reader.context import context_of
from vision.reader.finder import best_of
from vision.reader.reader import shipped_reader

_settings = cv2.SimpleBlobDetector.Params()
_settings.minInertiaRatio = 0.6
_BLOBS = cv2.SimpleBlobDetector.create(_settings)


def usual_method(picture):
    blobs = _BLOBS.detect(cv2.medianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 5))
    if not blobs:
        return []
    places = np.array([blob.pt for blob in blobs])
    near = np.linalg.norm(places[:, None] - places, axis=2) < 3 * median(blob.size for blob in blobs)
    return np.bincount(connected_components(near)[1]).tolist()


def read_whole_frame(picture, plane):
    """One look at every die, as footage would need if nothing were kept from frame to frame."""
    reader, pyramid = shipped_reader(), Pyramid(picture)
    return reader.judge(
        context_of(
            reader.searcher.look(pyramid, best_of(reader.searcher.propose(pyramid, plane)), plane), plane
        )
    )


def compare(label, inputs, ours, usual):
    times = [[min(cpu(work, item) for _ in range(3)) for work in (ours, usual)] for item in inputs]
    own, baseline = (mean(column) for column in zip(*times, strict=True))
    print(f"  {label} ({len(times)}): {own:.1f} ms, baseline {baseline:.1f} ms, ratio {own / baseline:.2f}")


def run():
    real = [file.read_bytes() for file in sorted(REAL.glob("photos/*"))]
    photos = [data for data in real if max(load_image(data).shape) == 1280]
    renders = [as_jpeg(cv2.resize(load_image(file), (1280, 1280))) for file in SAMPLES.glob("*.jpg")]
    compare(
        f"cold 1280-pixel {'real photos' if photos else 'renders'}, decoding included",
        photos or renders,
        lambda data: read_dice(load_image(data)),
        lambda data: usual_method(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)),
    )
    frames = []
    for seed in range(20):
        film = Filmer(seed, size=(1280, 720), fps=8)
        *_, (_, picture, _) = chain(film.throw([1, 2, 4, 5, 6]), film.wait(0.3))
        frames.append((picture, shipped_reader().searcher.search(Pyramid(picture)).plane))
    compare(
        "rendered 720p frames of five dice, the table's plane known",
        frames,
        lambda frame: read_whole_frame(*frame),
        lambda frame: usual_method(frame[0]),
    )
