"""Footage through the product's own pipeline, with no game."""

from vision.reader.reader import shipped_reader
from web.live.replay import Commentary
from web.live.scorekeeper import Scorekeeper


def throws_in(frames):
    seen = []
    Scorekeeper(shipped_reader(), Commentary(seen.append)).watch(frames)
    return seen
