"""Whatever was played can be exported and imported again."""

import json
import random
from contextlib import closing, suppress

import pytest

from scorer import Refused
from scorer.game.game import new_game
from scorer.play.actions import parse_action
from scorer.play.decisions import Outcome, decide
from tests.support.client import Client
from tests.support.pages import total
from tests.support.playing import (
    adjust,
    fix,
    random_action,
    random_sighting,
    rules_of_any_variant,
    see_in,
    sighting,
    start,
)
from web.formats import exports
from web.live.dashboard import Dashboard


@pytest.fixture
def dashboard():
    with closing(Dashboard(None)) as dashboard:
        yield dashboard


def filed(dashboard, moves):
    """Stores a game of these moves at one go."""
    first = game = start(players=("Ann", "Bo", "Cy"), target=10**9)
    log = []
    for move in moves:
        events, game = decide(game, parse_action(move), 0)
        log += events
    return dashboard.table.games.file(first.position, Outcome(tuple(log), game))


def comes_back_whole(client, id):
    export = client.get(f"/api/games/{id}/export")
    imported = client.post("/api/import", data=export.data)
    assert imported.status_code == 201, imported.json
    again = client.get(f"/api/games/{imported.json['id']}/export")
    return json.loads(again.text.replace(imported.json["id"], id)) == export.json


def test_a_game_with_hundreds_of_changes_of_seats(dashboard):
    reorders = ({"type": "reorder", "seats": [2, 1, 0] if n % 2 else [1, 2, 0]} for n in range(210))
    id = filed(dashboard, (move for reorder in reorders for move in ({"type": "skip"}, reorder)))
    assert len(dashboard.table.games[id].position.roster.earlier) == 210
    assert comes_back_whole(Client(dashboard), id)


def test_a_game_of_more_than_fifteen_thousand_turns_and_fifty_megabytes(dashboard):
    client = Client(dashboard)
    export = client.get(f"/api/games/{filed(dashboard, [{'type': 'skip'}])}/export").json
    [skip] = export["events"]
    turns = ({"id": 2 * n, "player": n % 3, "end": "skip"} for n in range(16_000))
    edits = ({"start": n, "stop": n, "turns": [turn]} for n, turn in enumerate(turns))
    events = [skip | {"edit": edit, "note": "Skipped. " * 360} for edit in edits]
    status, state = client.call("/api/import", export | {"events": events})
    assert (status, state["round"]) == (201, 5334)
    assert dashboard.table.games.logs.bytes_of(state["id"]) > 51_000_000
    assert dashboard.table.games.logs.load(state["id"]).version == 16_000


@pytest.mark.parametrize("seed", range(20))
def test_any_game(dashboard, seed):
    chance, games = random.Random(seed), dashboard.table.games
    id = games.start(new_game(rules_of_any_variant(chance), ["Ann", "Bo", "Cy"], roll_off=seed % 3 == 0))
    for _ in range(150):
        with suppress(Refused):
            games.act(id, parse_action(random_action(chance, games[id])))
            if chance.random() < 0.1:
                seen = random_sighting(chance, games[id].position)
                see_in(games, id, seen)
    assert games[id].version > 5
    assert comes_back_whole(Client(dashboard), id)


def test_more_turns_than_moves_could_make_are_refused_before_they_are_tallied(dashboard, monkeypatch):
    client = Client(dashboard)
    export = client.get(f"/api/games/{filed(dashboard, [{'type': 'skip'}] * 3)}/export").json
    monkeypatch.setattr(exports, "_MOST_TURNS", 2)
    assert "more than 2 turns" in client.call("/api/import", export)[1]["error"]
    monkeypatch.setattr(exports, "_MOST_TURNS", 3)
    assert client.call("/api/import", export)[0] == 201


def test_an_empty_file_is_called_empty(dashboard):
    assert "it is empty" in Client(dashboard).post("/api/import", data="\n").json["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_whole_however_an_editor_saved_it(client, encoding):
    id = client.new_game(players=["Zoë", "Bo"], dice=6)
    state = client.act(
        id, "111234", "bank", {"type": "take_hit", "player": 0}, fix(0, 0, "111134"), "123446", "undo"
    )
    text = json.dumps(client.get(f"/api/games/{id}/export?format=json").json, indent=2, ensure_ascii=False)
    copy = client.post("/api/import", data=text.replace("\n", "\r\n").encode(encoding)).json
    assert copy == state | {"id": copy["id"]}
    assert client.act(copy["id"], "redo")["turn"]["roll"] == [1, 2, 3, 4, 4, 6]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format_version":4', b'"format_version":5', "newer Zonkcam"),
        (b'"dice":[1,2,3,4,6]', b'"dice":[1,2,3,4,7]', "impossible throw"),
        (b'"hold":[1]', b'"hold":[2]', "illegal hold"),
        (b'"step":"edit"', b'"step":"teleport"', "teleport"),
        (b"zonkcam-game", b"shopping-list", "not an exported"),
    ],
)
def test_imports_that_are_refused(client, old, new, cause):
    id = client.new_game()
    client.act(id, "12346", "bank")
    response = client.post("/api/import", data=client.get(f"/api/games/{id}/export").data.replace(old, new))
    assert (response.status_code, cause in response.json["error"]) == (400, True)
    assert len(client.get("/api/games").json["games"]) == 1


def test_an_import_with_a_reading_that_no_camera_could_give_is_refused(client, dashboard):
    see_in(dashboard.table.games, id := client.new_game(), sighting("11234?5"))
    export = client.get(f"/api/games/{id}/export").data
    response = client.post("/api/import", data=export.replace(b"[5,0.35]", b"[9,0.35]"))
    assert (response.status_code, "impossible reading" in response.json["error"]) == (400, True)


def test_a_game_whose_rules_are_lost_has_no_score_sheet_to_export(client, dashboard):
    dashboard.table.games.logs.add("0badc0de", (game := start()).position, Outcome((), game), 0)
    dashboard.table.database.run("UPDATE games SET rules = 'x'")
    status, answer = client.call("/api/games/0badc0de/export?format=csv")
    assert (status, "record is damaged" in answer["error"]) == (507, True)


def test_an_export_has_every_turn_and_says_what_does_not_count(client):
    id = client.new_game(target=1000)
    client.act(
        id, total(500), adjust(1, 200), total(100), {"type": "correct_turn", "turn": 0, "points": 1000}
    )
    export = client.get(f"/api/games/{id}/export").json
    assert [(turn["points"], "void" in turn) for turn in export["turns"]] == [(1000, False), (0, True)]
    assert [(each["points"], "void" in each) for each in export["adjustments"]] == [(200, True)]
