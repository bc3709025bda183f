"""`GET /api/table`: named events, none lost and none repeated."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.client import Client
from tests.support.playing import adjust, fix, random_sighting, see_in, sighting
from tests.support.running import ROOT, eventually, serving
from web.live.dashboard import Dashboard
from web.storage import feed


class Gadget:
    """Follows the feed, as a script would."""

    def __init__(self, api):
        self.api, self.cursor = api, api.call("/api/table")[1]["cursor"]

    def events(self):
        status, answer = self.api.call(f"/api/table?after={self.cursor}")
        assert status == 200, answer
        self.cursor = answer["cursor"]
        return answer["events"]

    def told(self):
        """Each event as "type player points"."""
        fields = "type", "player", "points"
        return [" ".join(str(event[each]) for each in fields if each in event) for event in self.events()]


def see(dashboard, id, seen):
    see_in(dashboard.table.games, id, seen)


def test_each_move_is_told_by_name(client):
    assert client.call("/api/table") == (200, {"cursor": "0", "events": [], "state": None})
    gadget, id = Gadget(client), client.new_game(target=2000, ending="last_turn", zonk_penalty=50)
    assert gadget.events() == [{"type": "start", "game": id, "player": 0}]
    for move, told in [
        ("11234", ["throw 0 200"]),
        ("hold 11", []),
        ("346", ["throw 0 0", "zonk 0 200"]),
        ("skip", []),
        ({"type": "score_turn", "points": 0}, ["zonk 0 0"]),
        ("11155", ["throw 1 1100", "clear 1 1100"]),
        ("11123", ["throw 1 2100"]),
        ("bank", ["bank 1 2100", "hit 1", "final_round 1 2100"]),
        ({"type": "take_hit", "player": 1}, []),
        ("undo", ["correction"]),
        (adjust(0, 50), ["correction"]),
        ("22346", ["throw 0 0", "zonk 0 0", "win 1 2100"]),
        ({"type": "give_hit", "player": 0}, ["hit 0"]),
        (fix(0, 0, "11236"), ["correction"]),
    ]:
        state = client.act(id, move)
        assert gadget.told() == told, move
    assert client.call("/api/table")[1]["state"] == state


def test_the_camera_s_bank_comes_before_the_throw_that_showed_it(client, dashboard):
    id = client.new_game()
    gadget = Gadget(client)
    for at, dice in enumerate(["11234", "52346", "1?52346"]):
        see(dashboard, id, sighting(dice, at=100.0 * at))
    assert gadget.told() == [
        "throw 0 200", "bank 0 200", "throw 1 50", "bank 1 50", "throw 0 100", "question",
    ]  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_hindsight_tells_each_throw_once(client, dashboard, seed):
    chance, id, gadget, ever = random.Random(seed), client.new_game(target=50_000), Gadget(client), 0
    games = dashboard.table.games

    def throws():
        return {throw.id for turn in games[id].position.turns for throw in turn.throws}

    for _ in range(25):
        before = throws()
        see(dashboard, id, random_sighting(chance, games[id].position))
        types = [event["type"] for event in gadget.events()]
        assert types.count("throw") == len(throws() - before)
        assert "correction" in types or before <= throws()
        ever += types.count("throw")
    assert ever > 5


def test_nothing_is_lost_or_repeated_across_games_an_undo_a_deletion_and_a_restart(tmp_path):
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        prompt, late = Gadget(client), Gadget(client)
        client.act(first := client.new_game(), "12346", "bank", "undo", "redo")
        told = prompt.told()
        client.act(second := client.new_game(), "22346")
        client.act(first, "52346")  # not at the table
    with closing(Dashboard(tmp_path)) as dashboard:
        prompt.api = late.api = client = Client(dashboard)
        client.act(second, "12346")
        told += prompt.told()
        assert told == late.told() == [
            "start 0", "throw 0 100", "bank 0 100", "correction", "correction",
            "start 0", "throw 0 0", "zonk 0 0", "throw 1 100",
        ]  # fmt: skip
        client.post(f"/games/{second}/delete")
        assert not dashboard.table.database.read("SELECT 1 FROM feed WHERE game = ?", second)
        client.post(f"/games/{first}/resume")
        assert prompt.events() == [{"type": "start", "game": first, "player": 1, "resumed": True}]
        assert prompt.events() == []


@pytest.mark.parametrize(
    ("cursor", "cause"),
    [("", "not a cursor"), ("17", "not a cursor"), ("9" * 40, "not a cursor"), ("1-0badc0de", "not from")],
)
def test_a_bad_cursor_is_refused(client, cursor, cause):
    client.new_game()
    status, answer = client.call(f"/api/table?after={cursor}")
    assert (status, cause in answer["error"]) == (400, True)


def test_a_cursor_that_has_fallen_off_the_end_is_refused(client, monkeypatch):
    monkeypatch.setattr(feed, "KEPT_EVENTS", 3)
    gadget = Gadget(client)
    client.act(client.new_game(), "22346", "22346")
    assert "too old" in client.call(f"/api/table?after={gadget.cursor}")[1]["error"]


def test_a_request_waits_for_an_event_and_the_manual_s_example_runs(tmp_path):
    manual = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")
    [example] = [code for code in re.findall(r"```python\n(.*?)```", manual, re.S) if "/api/table" in code]
    with serving(tmp_path) as server, ThreadPoolExecutor() as pool:
        id = server.new_game()
        waiting = pool.submit(Gadget(server).told)
        server.act(id, "skip", "11234")  # the first makes no event
        assert waiting.result() == ["throw 1 200"]
        code = example.replace("8350", str(server.port))
        with subprocess.Popen([sys.executable, "-u", "-c", code], stdout=subprocess.PIPE, text=True) as lamp:
            try:
                said = pool.submit(lamp.stdout.readline)
                eventually(lambda: server.act(id, "346", "undo") and said.done())
            finally:
                lamp.kill()
        assert said.result() == "Flash red: 200 points lost\n"


def test_a_player_who_leaves_is_told_as_a_correction(client):
    id = client.new_game(players=["Ann", "Bo", "Cy"])
    gadget = Gadget(client)
    client.act(id, {"type": "leave", "player": 2})
    assert gadget.told() == ["correction"]


@pytest.mark.in_memory
def test_a_script_that_is_far_behind_catches_up_from_the_oldest_event_that_is_kept(client, monkeypatch):
    monkeypatch.setattr(feed, "KEPT_EVENTS", 4)
    monkeypatch.setattr(feed, "_EVENTS_AN_ANSWER", 2)
    id = client.played("12346")
    gadget = Gadget(client)
    client.act(id, "5234", "bank", "11234")
    assert [gadget.told() for _ in range(3)] == [["throw 0 150", "bank 0 150"], ["throw 1 200"], []]


@pytest.mark.in_memory
def test_a_move_brings_its_game_to_the_table_only_if_none_is_being_played_there(client, dashboard):
    paused, won, last = client.new_game(), client.played("11111"), client.new_game()
    gadget = Gadget(client)
    client.act(paused, "12346")
    assert (gadget.told(), dashboard.table.games.at_table) == ([], last)
    client.act(last, "11111")
    assert gadget.told()[-1] == "win 0 10000"
    client.act(won, {"type": "take_hit", "player": 0})
    assert (gadget.told(), dashboard.table.games.at_table) == ([], last), "a game that is over stays away"
    client.act(paused, "bank")
    assert (gadget.told(), dashboard.table.games.at_table) == (["start 0", "bank 0 100"], paused)
    client.post(f"/games/{paused}/resume")
    assert gadget.told() == [], "it was there already"
    client.act(paused, "end_game", "undo")
    assert gadget.told() == ["win 0 100", "correction"], "and has never left"
