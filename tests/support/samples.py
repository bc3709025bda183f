"""The sample images, their values, and those that the reader gets wrong."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "sample_images"
VALUES = json.loads((SAMPLES / "values.json").read_text())
KNOWN_FAILURES = {"12-coloured.jpg": "a false 2 is found"}


def misread(values_by_name):
    return {name for name, values in VALUES.items() if values_by_name[name] != values}
