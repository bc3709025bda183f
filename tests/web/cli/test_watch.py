import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.support.command import records, run
from tests.support.mjpeg import MjpegServer
from tests.support.running import ROOT, ZONKCAM, eventually
from tests.support.samples import SAMPLES, VALUES, misread
from web.live.demo import DEMO_FILM


def test_watch_a_folder_and_things_that_cannot_be_watched(tmp_path):
    watched = (record["values"] for record in records("watch", SAMPLES))
    assert not misread(dict(zip(VALUES, watched, strict=True)))
    assert "no file called" in run("watch", tmp_path / "gone.mp4", status=1).stderr
    assert "will not open" in run("watch", "97", status=1).stderr


def test_watch_ends_quietly_when_nobody_reads_on():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*ZONKCAM, "watch", DEMO_FILM], cwd=ROOT, **pipes) as watching:
        assert "1-1-1-3-6" in watching.stdout.readline()
        watching.stdout.close()
        assert watching.stderr.read() == ""


# A webcam that spends its time inside OpenCV, as a real one does, and says when it is being read.
WEBCAM = """
import cv2, numpy as np
from web.cli import zonkcam

class Capture:
    isOpened = get = set = release = lambda *_: True
    def read(self):
        print(flush=True)
        for _ in range(1000):
            picture = cv2.GaussianBlur(np.random.randint(0, 255, (90, 160, 3), np.uint8), (0, 0), 30)
        return True, picture

cv2.VideoCapture = lambda *_: Capture()
zonkcam(["watch", "0"])
"""


@pytest.mark.parametrize("source", ["webcam", "send", "stall"])
def test_ctrl_c_ends_watch_quietly(source):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": ROOT}
    # A shell's background job inherits an ignored Ctrl-C, and Python then leaves it ignored.
    options["preexec_fn"] = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with MjpegServer() as stream:
        stream.mode = source
        command = [sys.executable, "-c", WEBCAM] if source == "webcam" else [*ZONKCAM, "watch", stream.url]
        with subprocess.Popen(command, **options) as watching:
            try:
                eventually(lambda: watching.stdout.readline() if source == "webcam" else stream.visits)
                watching.send_signal(signal.SIGINT)
                assert (watching.communicate(timeout=30)[1], watching.returncode) == ("", 0)
            finally:
                watching.kill()
