"""The sample images and their values."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "sample_images"
VALUES = json.loads((SAMPLES / "values.json").read_text())


def misread(values_by_name):
    return {name for name, values in VALUES.items() if values_by_name[name] != values}
