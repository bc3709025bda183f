import json
import shutil
import socket
import subprocess

import pytest
from click.testing import CliRunner

from scorer.rules.house_rules import rules_to_toml
from tests.support.film_demo import demo_players
from tests.support.running import ROOT, ZONKCAM
from tests.support.samples import KNOWN_FAILURES, SAMPLES, VALUES, misread
from vision import load_image
from vision.synthetic.filmer import Filmer
from web.cli import zonkcam
from web.formats.state import turns_json
from web.live.demo import DEMO_FILM, DEMO_RULES


def run(*arguments, status=0):
    result = CliRunner().invoke(zonkcam, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def records(*arguments, status=0):
    return [
        json.loads(line)
        for line in run(arguments[0], "--json", *arguments[1:], status=status).stdout.splitlines()
    ]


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
        ("score --rules yahtzee 1", "not zonk, 5000, farkle, zilch, wimpout or a rules file"),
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
    assert misread(dict(zip(VALUES, watched, strict=True))) == set(KNOWN_FAILURES)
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
