"""Run by the Python of an installed Zonkcam, outside the checkout: reads the samples and plays the demo."""

import importlib.util
import json
import subprocess
import sys
import urllib.request
from pathlib import Path

import cv2

import web

sys.path.append(str(Path(__file__).parents[2]))  # last, so that only the tests come from the checkout
from tests.support.running import ROOT, Running, eventually
from tests.support.samples import SAMPLES, misread

assert ROOT not in Path(web.__file__).parents
assert not importlib.util.find_spec("torch")
command = [str(Path(sys.executable).with_name("zonkcam"))]

lines = subprocess.run(
    [*command, "read", "--json", SAMPLES], capture_output=True, check=True
).stdout.splitlines()
read = {Path(r["file"]).name: [die["value"] for die in r["dice"]] for r in map(json.loads, lines)}
assert not misread(read)

with Running("demo", command=command, cwd=Path.cwd()) as demo:
    eventually(lambda: demo.state("demo")["version"])
    for path in ("/games/demo", "/static/table/table.css", "/camera/preview.jpg?game=demo"):
        assert urllib.request.urlopen(demo.url + path).status == 200
print(f"The installed product reads and plays, on OpenCV {cv2.__version__}.")
