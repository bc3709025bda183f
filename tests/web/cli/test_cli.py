import json
import shutil
import signal
import socket
import subprocess
import sys
from itertools import chain

import pytest

from scorer.rules.house_rules import rules_to_toml
from tests.support.command import records, run
from tests.support.film_demo import demo_players
from tests.support.filmed_games import write_video
from tests.support.filmer import Filmer
from tests.support.mjpeg import MjpegServer
from tests.support.running import ROOT, ZONKCAM, eventually
from tests.support.samples import SAMPLES, VALUES, misread
from vision import load_image
from web.formats.state import turns_json
from web.live.demo import DEMO_FILM, DEMO_RULES


def test_score():
    [scored] = records("score", "--rules", "zonk", 1, 1, 5, 2, 4)
    assert (scored["best"], scored["holds"][0]) == (250, {"dice": [1, 1, 5], "points": 250})
    assert records("score", "--rules", "5000", "22346") == [{"best": 0, "holds": []}]


def test_advise():
    [advice] = records("advise", "--rules", "zonk", "11234")
    assert (advice["hold"], advice["action"], advice["chance"]) == ([1], "roll", None)
    assert (round(advice["expected"], 1), round(advice["zonk_chance"], 3)) == (252.4, 0.157)
    assert records("advise", "--rules", "5000", "--unopened", "--stake", 200, 1, 2)[0]["action"] == "roll"
    assert "making 1,000 is" in run("advise", "--rules", "zonk", "--need", "1,000", "11234").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "ours.toml").write_bytes('name = "Für uns"\r\nlow_straight = 2,000\r\n'.encode(encoding))
    assert records("score", "--rules", tmp_path / "ours.toml", "12345")[0]["best"] == 2000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score --rules zonk 1 7", "not 7"),
        ("score --rules zonk 1 1 1 1 1 1", "6 dice"),
        (
            "score --rules yahtzee 1",
            "not zonk, 5000, farkle, 10000, zilch, kingdom-come, wimpout or a rules file",
        ),
        ("advise --rules zonk --stake -5 1", "stake"),
        ("replay --rules zonk --players A,A clip.mp4", "Two players"),
    ],
)
def test_wrong_usage(arguments, cause):
    assert cause in run(*arguments.split(), status=2).stderr


def test_read_goes_on_past_bad_files(tmp_path):
    photos = tmp_path / "photos"
    photos.mkdir()
    (photos / "a\x1b[2J.jpg").touch()
    shutil.copy(SAMPLES / "01-white.jpg", photos / "b.JPG")
    bad, good, missing = records("read", "--annotate", photos, photos, tmp_path / "gone.png", status=1)
    assert ("empty" in bad["error"], "cannot be opened" in missing["error"]) == (True, True)
    assert (good["sure"], [die["value"] for die in good["dice"]]) == (True, VALUES["01-white.jpg"])
    assert (photos / "b.JPG").read_bytes() == (SAMPLES / "01-white.jpg").read_bytes()
    assert load_image(photos / "b.jpg").shape == (640, 640, 3)
    result = run("read", photos, status=1)
    assert "\x1b[2J" not in result.output
    assert "photo/s" in result.stderr


def test_watch_a_folder_and_things_that_cannot_be_watched(tmp_path):
    watched = (record["values"] for record in records("watch", SAMPLES))
    assert not misread(dict(zip(VALUES, watched, strict=True)))
    assert "no file called" in run("watch", tmp_path / "gone.mp4", status=1).stderr
    assert "will not open" in run("watch", "97", status=1).stderr


def test_replay_scores_the_demo_film_as_it_was_played(tmp_path):
    players = demo_players(Filmer(0, size=(320, 180), fps=2))
    list(players.frames())
    (tmp_path / "demo.toml").write_text(rules_to_toml(DEMO_RULES))
    [result] = records("replay", "--rules", tmp_path / "demo.toml", "--players", "Ann,Bo,Cy", DEMO_FILM)
    assert result["turns"] == json.loads(json.dumps(turns_json(players.game.position)))
    assert (result["questions"], result["state"]["winner"]) == (0, players.game.position.winner)


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*ZONKCAM, "--port", str(taken.getsockname()[1]), "--data", tmp_path, "--no-browser"]
        result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=60, check=False)
    assert (result.returncode, "is in use" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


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
    with MjpegServer() as stream:
        stream.mode = source
        command = [sys.executable, "-c", WEBCAM] if source == "webcam" else [*ZONKCAM, "watch", stream.url]
        with subprocess.Popen(command, **options) as watching:
            eventually(lambda: watching.stdout.readline() if source == "webcam" else stream.visits)
            watching.send_signal(signal.SIGINT)
            assert (watching.communicate(timeout=30)[1], watching.returncode) == ("", 0)


@pytest.mark.parametrize("command", [["watch"], ["replay", "--rules", "zonk", "--players", "Ann,Bo"]])
def test_a_damaged_video_is_scored_past_the_damage_and_then_fails(tmp_path, command):
    film = Filmer(2, fps=10, kind="white")
    frames = chain(film.wait(4), film.throw([1, 1, 2, 4, 5]), film.wait(2))
    write_video(video := tmp_path / "game.mov", frames, 10, "jpeg")
    data = bytearray(video.read_bytes())
    data[len(data) // 5 : len(data) // 4] = bytes(len(data) // 4 - len(data) // 5)
    video.write_bytes(data)
    result = run(*command, video, status=1)
    assert "1-1-2-4-5" in result.stdout
    assert "game.mov is damaged at" in result.stderr


def test_a_missing_windows_runtime_is_named(monkeypatch):
    def fail(_):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")

    monkeypatch.setattr("web.cli.read.reader_with", fail)
    assert "Visual C++ Redistributable" in run("read", SAMPLES, status=1).output
