"""Scores weights on fresh renders, and shows what each threshold of `sure` would cost."""

from itertools import product
from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.reader.doubts import SURE_CONFIDENCE
from vision.reader.reader import Reader
from vision.reader.reading import UNKNOWN, Die, Doubt
from vision.synthetic.own_dice import OwnDice
from vision.synthetic.scenes import render_scene
from vision.synthetic.solids import EMBLEM

_SEED = 1_000_000  # no training run uses it


def _die_at(label: np.void, dice: list[Die]) -> Die | None:
    x, y, size = label["place"]
    return next((die for die in dice if np.hypot(die.x - x, die.y - y) < 0.35 * size), None)


def _likenesses(reader: Reader, count: int) -> list[str]:
    """Faces of one set of symbol dice, in two photos."""
    same: list[float] = []
    other: list[float] = []
    for index in tqdm(range(count), "comparing faces", unit="set"):
        own, photos = OwnDice(np.random.default_rng([_SEED + 1, index]), "symbols"), []
        for scene in (own.photo(), own.photo()):
            found = [die for die in reader.read(scene.picture()).found if die.portrait]
            pairs = ((label["value"], _die_at(label, found)) for label in scene.dice if label["shown"] > 0.8)
            photos.append([(value, die.portrait) for value, die in pairs if die])
        for (value, face), (other_value, other_face) in product(*photos):
            (same if value == other_value else other).append(reader.marks.likeness(face, other_face))
    return [
        f"likeness {least:4.2f}: {sum(each > least for each in same)} of {len(same)} pairs of one face, "
        f"{sum(each > least for each in other)} of {len(other)} pairs of two"
        for least in (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8)
    ]


def validate(weights: Path, count: int) -> str:
    """An emblem is read right when it is unknown."""
    reader, rows, unread = Reader(weights), [], 0
    warned: dict[str, list[bool]] = {"cocked": [], "hidden or cut off": [], "seen from too low": []}
    for index in tqdm(range(count), "validating", unit="scene"):
        scene = render_scene(np.random.default_rng([_SEED, index]))
        found = list(reader.read(scene.picture()).found)
        for label in scene.dice:
            die = _die_at(label, found)
            faults = label["cocked"], label["shown"] < 0.8, np.hypot(*label["lean"]) > np.sin(np.radians(66))
            if not die:
                if not any(faults):
                    unread += 1
                continue
            found.remove(die)
            for flags, fault in zip(warned.values(), faults, strict=True):
                if fault:
                    flags.append(bool(die.doubt))
            if not any(faults):
                rows.append((die, die.value == (UNKNOWN if label["shows"] == EMBLEM else label["value"])))
        rows += [(die, False) for die in found]

    lines = [
        f"{len(rows)} dice read, {sum(not right for _, right in rows)} wrong or false, {unread} not found"
    ]
    for least in (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99):
        passed = [
            right
            for die, right in rows
            if die.confidence >= least
            and (not die.doubt or (die.doubt == Doubt.UNSURE and least < SURE_CONFIDENCE))
        ]
        lines.append(
            f"confidence {least:4.2f}: {len(passed) / len(rows):6.1%} sure, {passed.count(False)} wrongly"
        )
    lines += [f"{fault}: {sum(flags)} of {len(flags)} unsure" for fault, flags in warned.items()]
    return "\n".join(lines + _likenesses(reader, 1 + count // 10))
