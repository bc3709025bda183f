"""What the camera made of a few rendered games, kept so that a quick test can hold their turns.

    python -m tests.support.recorded_games FILM...

records them again, each film with its truth beside it. Do so whenever the networks or the observer change.
"""

import json
import lzma
import sys
from dataclasses import replace
from pathlib import Path

import msgspec

from tests.support.running import ROOT
from vision.reader.reader import shipped_reader
from vision.sources.video import video_frames
from vision.throws.observation import Observation
from vision.throws.observer import Observer

RECORDED = ROOT / "tests/fixtures/games"


class Recording(msgspec.Struct):
    setup: dict
    turns: list[dict]
    observations: list[Observation]


def rounded(value):
    """Digits that nothing depends on would be most of the file."""
    if isinstance(value, float):
        return round(value, 1 if abs(value) > 20 else 4)
    return [rounded(each) for each in value] if isinstance(value, list | tuple) else value


def recorded(file):
    return msgspec.json.decode(lzma.decompress(file.read_bytes()), type=Recording)


def record(film):
    truth, observations = json.loads(film.with_suffix(".json").read_text()), []
    for seen in filter(None, map(Observer(shipped_reader()).observe, video_frames(film))):
        dice = (msgspec.to_builtins(replace(die, pips=(), crop=b"")) for die in seen.dice)
        dice = [{name: rounded(value) for name, value in die.items()} for die in dice]
        observations.append(msgspec.to_builtins(seen) | {"dice": dice})
    recording = {"setup": truth["setup"], "turns": truth["turns"], "observations": observations}
    RECORDED.mkdir(exist_ok=True)
    (RECORDED / f"night-{film.stem}.json.xz").write_bytes(lzma.compress(msgspec.json.encode(recording)))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        record(Path(name))
