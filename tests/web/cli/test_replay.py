"""`zonkcam replay`, by itself and against a game's corrected sheet."""

import json
import re
from itertools import chain

import pytest

from scorer.rules.house_rules import rules_to_toml
from tests.support.command import records, run
from tests.support.film_demo import demo_players
from tests.support.filmed_games import write_video
from tests.support.filmer import Filmer
from tests.support.running import ROOT
from tests.support.tabletop import Tabletop
from tests.support.watching import show
from web.formats.minutes import minute_file
from web.formats.state import turns_json
from web.live.demo import DEMO_FILM, DEMO_RULES

FPS = 12
ANN, BO, CY = ("11123", "bank"), ("22346",), ("55523", "bank")


@pytest.fixture(scope="module")
def two_turns():
    """Ann throws three ones and banks, and Bo zonks."""
    film = Filmer(2, fps=FPS, kind="white")
    return list(
        chain(
            film.wait(0.5), film.throw([1, 1, 1, 2, 3]), film.wait(1.5), film.pick_up(), film.wait(0.5),
            film.throw([2, 2, 3, 4, 6]), film.wait(1.5),
        )
    )  # fmt: skip


@pytest.fixture(scope="module")
def clip(two_turns, tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("film") / "game.avi", two_turns, FPS, "MJPG")


def export(client, id):
    return client.get(f"/api/games/{id}/export?format=json").data


def test_a_game_recorded_from_its_second_round_is_measured_by_its_corrected_sheet(
    client, dashboard, two_turns, tmp_path
):
    client.post("/camera/source", data={"source": "browser"})
    id, table = client.played(*CY, *BO), dashboard.table
    client.post(f"/games/{id}/film")
    for t, picture, _ in two_turns:
        show(table, t, picture)
    client.post("/recording/stop")
    client.act(id, *CY)
    sheet, film = tmp_path / "game.json", tmp_path / "game.mkv"
    film.write_bytes(client.get(f"/games/{id}/film.mkv").data)
    sheet.write_bytes(export(client, id))
    [result] = records("replay", "--against", sheet, film)
    assert result["against"] == {"turns": 2, "right": 2, "missed": [], "unfilmed": 3}
    assert result["turns"] == client.call(f"/api/games/{id}/turns")[1]["turns"][:4]

    client.act(id, {"type": "correct_roll", "turn": 3, "roll": 0, "dice": [2, 3, 3, 4, 6]})
    sheet.write_bytes(export(client, id))
    assert run("replay", "--against", sheet, film).stdout.splitlines()[-3:] == [
        "Not given: turn 4 of the sheet, Bo: 2-3-3-4-6  zonk",
        "Turns played before or after the film, and left out: 3.",
        "The film gives 1 of the sheet's 2 turns (50%).",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_video_is_held_to_the_whole_sheet(client, clip, tmp_path, encoding):
    text = json.dumps(json.loads(export(client, client.played(*ANN, *BO, *CY))), indent=2)
    (sheet := tmp_path / "game.json").write_text(f"\n{text}", encoding=encoding)
    [result] = records("replay", "--against", sheet, clip)
    assert result["against"] == {"turns": 3, "right": 2, "missed": [2], "unfilmed": 0}


@pytest.mark.parametrize("format", [1, 2])
def test_an_export_of_every_release_gives_its_rules_and_players(clip, format):
    sheet = ROOT / f"tests/fixtures/format-{format}/export.json"
    stored, [result] = json.loads(sheet.read_bytes()), records("replay", "--against", sheet, clip)
    names = [[player["name"] for player in each["state"]["players"]] for each in (stored, result)]
    assert names[0] == names[1]
    assert result["against"]["turns"] == len(
        [turn for turn in stored["turns"] if turn["rolls"] or turn["points"]]
    )


def test_a_player_who_joined_later_is_in_the_replay(client, clip, tmp_path):
    id = client.new_game(players=["Ann"])
    client.act(id, *ANN, {"type": "join", "name": "Bo"}, *BO)
    (sheet := tmp_path / "game.json").write_bytes(export(client, id))
    [result] = records("replay", "--against", sheet, clip)
    assert result["turns"] == client.call(f"/api/games/{id}/turns")[1]["turns"]
    assert [turn["player"] for turn in result["turns"]] == [0, 1]


def test_what_cannot_be_compared_is_named(client, clip, tmp_path):
    def refusal(*arguments, status=2):
        return " ".join(run("replay", *arguments, status=status).stderr.split())

    def saved(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    id = client.played(*ANN)
    sheet = saved("game.json", export(client, id))
    csv = saved("game.csv", client.get(f"/api/games/{id}/export?format=csv").data)
    newer = saved("newer.json", sheet.read_bytes().replace(b'"format_version":', b'"format_version":9'))
    assert "or else --against" in refusal(clip)
    assert "or else --against" in refusal("--rules", "zonk", clip)
    assert "or else --against" in refusal("--against", sheet, "--players", "Ann", clip)
    assert "or else --against" in refusal("--against", sheet, "--rules", "zonk", clip)
    assert "or else --against" in refusal("--against", sheet, "--rules", "zonk", "--players", "Ann", clip)
    assert "or else --against" in refusal("--players", "Ann", clip)
    assert "gone.json: It cannot be opened" in refusal("--against", tmp_path / "gone.json", clip)
    assert "not a JSON export" in refusal("--against", clip, sheet)
    assert "not a JSON export" in refusal("--against", csv, clip)
    assert "not an exported Zonkcam game" in refusal("--against", saved("other.json", b"{}"), clip)
    assert "newer Zonkcam" in refusal("--against", newer, clip)
    assert "no finished turn" in refusal(
        "--against", saved("new.json", export(client, client.new_game())), clip
    )
    assert "another game's" in refusal("--against", sheet, ROOT / "tests/fixtures/film.mkv")
    assert "no file called" in refusal("--against", sheet, tmp_path / "gone.mkv", status=1)


def test_replay_scores_the_demo_film_as_it_was_played(tmp_path):
    players = demo_players(Filmer(0, size=(320, 180), fps=2))
    list(players.frames())
    (tmp_path / "demo.toml").write_text(rules_to_toml(DEMO_RULES))
    [result] = records("replay", "--rules", tmp_path / "demo.toml", "--players", "Ann,Bo,Cy", DEMO_FILM)
    assert result["turns"] == json.loads(json.dumps(turns_json(players.game.position)))
    assert (result["questions"], result["state"]["winner"]) == (0, players.game.position.winner)


def test_in_words_a_replay_marks_what_is_in_question_and_names_the_winner(tmp_path):
    table = Tabletop(fps=8).wait(0.6).toss("2346").wait(1.3).pick_up().toss("11123").wait(0.7)
    (minute := tmp_path / "minute.json").write_bytes(minute_file(table.observations))
    (rules := tmp_path / "short.toml").write_text("target = 1000")
    ann, bo, question, totals, *end = run(
        "replay", "--rules", rules, "--players", "Ann,Bo", minute
    ).stdout.splitlines()
    assert (ann.endswith("zonk?"), bo) == (True, "Bo: 1-1-1-2-3  1,000")
    assert re.fullmatch(r"Question at [12]\.\d s: .* 4 of 5 dice.*", question)
    assert (totals, end) == ("Ann 0, Bo 1,000", ["Bo wins."])


@pytest.mark.in_memory
def test_a_saved_minute_can_be_measured_and_no_turn_is_said_to_be_left_out(client, tmp_path):
    (minute := tmp_path / "minute.json").write_bytes(
        minute_file(Tabletop(fps=8).wait(0.6).toss("22346").wait(0.6).observations)
    )
    (sheet := tmp_path / "game.json").write_bytes(export(client, client.played(*BO, *BO)))
    assert run("replay", "--against", sheet, minute).stdout.splitlines()[-3:] == [
        "Ann 0, Bo 0",
        "Not given: turn 2 of the sheet, Bo: 2-2-3-4-6  zonk",
        "The film gives 1 of the sheet's 2 turns (50%).",
    ]
