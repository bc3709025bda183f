import signal
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from tests.support.command import records, run
from tests.support.mjpeg import MjpegServer
from tests.support.running import ROOT, ZONKCAM, eventually
from tests.support.samples import SAMPLES, VALUES, misread
from vision.images import as_jpeg
from vision.sources.camera import Camera, CameraError, Frame
from web.live.demo import DEMO_FILM


def test_watch_a_folder_and_things_that_cannot_be_watched(tmp_path):
    watched = records("watch", SAMPLES)
    assert not misread(dict(zip(VALUES, (record["values"] for record in watched), strict=True)))
    assert watched[0].keys() == {"t", "values", "sure"}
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


def test_in_a_folder_a_photo_without_dice_is_no_throw_and_a_bad_one_is_named(tmp_path):
    (tmp_path / "bare.jpg").write_bytes(as_jpeg(np.full((90, 160, 3), 90, np.uint8)))
    (tmp_path / "empty.jpg").touch()
    result = run("watch", tmp_path, status=1)
    assert (result.stdout, "empty.jpg: The file is empty" in result.stderr) == ("", True)


def test_an_address_of_another_kind_is_named_without_its_password():
    said = run("watch", "ftp://me:hunter2@127.0.0.1/dice", status=1).stderr
    assert ("is not an rtsp, http or https stream" in said, "hunter2" in said) == (True, False)


def test_once_a_camera_has_worked_each_trouble_is_told_once_and_waited_out(monkeypatch, tmp_path):
    frame = Frame(0, np.full((90, 160, 3), 90, np.uint8))

    class Unreliable(Camera):
        SOURCE = "0"
        looks = iter(
            [("", None), ("", frame), *[("Unplugged.", None)] * 2, ("", frame), ("Unplugged.", None)]
        )

        def read(self, timeout):
            if not (look := next(self.looks, None)):
                raise CameraError("The end.")
            self.trouble, frame = look
            return frame

    monkeypatch.setattr("vision.sources.webcam.Webcam", Unreliable)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "0").mkdir()  # a number is a camera all the same
    assert run("watch", 0, status=1).stderr.splitlines() == ["Unplugged.", "Unplugged.", "Error: The end."]
