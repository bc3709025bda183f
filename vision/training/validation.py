"""Scores weights on fresh renders, and shows what each threshold of `sure` would cost."""

from pathlib import Path

import numpy as np
from tqdm import tqdm

from vision.reader.doubts import SURE_CONFIDENCE
from vision.reader.reader import Reader
from vision.reader.reading import Doubt
from vision.synthetic.scenes import render_scene

_SEED = 1_000_000  # no training run uses it


def validate(weights: Path, count: int) -> str:
    reader, rows, unread = Reader(weights), [], 0
    warned: dict[str, list[bool]] = {"cocked": [], "hidden or cut off": [], "seen from too low": []}
    for index in tqdm(range(count), "validating", unit="scene"):
        scene = render_scene(np.random.default_rng([_SEED, index]))
        found = list(reader.read(scene.picture()).dice)
        for label in scene.dice:
            x, y, size = label["place"]
            die = next((die for die in found if np.hypot(die.x - x, die.y - y) < 0.35 * size), None)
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
                rows.append((die, die.value == label["value"]))
        rows += [(die, False) for die in found]

    lines = [
        f"{len(rows)} dice read, {sum(not right for _, right in rows)} wrong or false, {unread} not found"
    ]
    for least in (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99):
        passed = [
            right
            for die, right in rows
            if die.confidence >= least
            and (not die.doubt or (die.doubt == Doubt.FAINT and least < SURE_CONFIDENCE))
        ]
        lines.append(
            f"confidence {least:4.2f}: {len(passed) / len(rows):6.1%} sure, {passed.count(False)} wrongly"
        )
    lines += [f"{fault}: {sum(flags)} of {len(flags)} unsure" for fault, flags in warned.items()]
    return "\n".join(lines)
