import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.support.client import Client
from tests.support.playing import see_in, sighting
from tests.support.samples import SAMPLES
from vision import load_image
from vision.images import as_jpeg
from web import limits

pytestmark = pytest.mark.in_memory

PHOTO = SAMPLES / "01-white.jpg"
VALUES = json.loads((SAMPLES / "values.json").read_text())[PHOTO.name]


def test_the_state_and_the_turns(client):
    created = client.post("/api/games", json={"rules": "5000", "players": ["Ann", "Bo"]})
    id = created.json["id"]
    assert (created.status_code, created.json["version"], created.json["current"]) == (201, 0, 0)
    state = client.act(id, "51124", "hold 11", "222")
    assert state["turn"] == {"points": 200, "dice_to_roll": 3, "roll": [2, 2, 2], "can_bank": True}
    assert client.act(id, "hold 222")["turn"] == {
        "points": 400,
        "dice_to_roll": 5,
        "roll": None,
        "can_bank": True,
    }
    assert client.get(f"/api/games/{id}/turns").json == {"turns": []}
    state = client.act(id, "bank", "22346")
    assert (
        state["players"][0].items() >= {"name": "Ann", "score": 400, "opened": True, "hits_owed": 0}.items()
    )
    assert client.get(f"/api/games/{id}/turns?from=0").json["turns"] == [
        {"player": 0, "rolls": [[1, 1, 2, 4, 5], [2, 2, 2]], "points": 400},
        {"player": 1, "rolls": [[2, 2, 3, 4, 6]], "points": 0},
    ]
    assert client.get(f"/api/games/{id}/turns?from=2").json == {"turns": []}
    assert client.act(id, "undo")["version"] == state["version"] + 1


def test_one_games_options_do_not_leak_into_the_next(client):
    assert client.state(client.new_game(dice=6, target=20000))["turn"]["dice_to_roll"] == 6
    assert client.act(client.new_game(), "11111")["winner"] == 0


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"type": "roll", "dice": [1, 2, 3, 7]}, 400, "not 7"),
        ({"type": "roll", "dice": [True]}, 400, "dice"),
        ({"type": "roll", "dice": [1] * 6}, 422, "6 dice"),
        ({"type": "hold", "dice": [2]}, 422, "does not score"),
        ({"type": "bank", "version": 0}, 409, "had moved on"),
        ({"type": "redo"}, 422, "nothing to redo"),
        ({"type": "take_hit", "player": 0}, 422, "no hit due"),
        ({"type": "take_hit", "player": -1}, 422, "no player"),
        ({"type": "dance"}, 400, "dance"),
        (b"{", 400, "JSON"),
        (b"[]", 400, "JSON object"),
        (b'{"a":' * 9 + b"1" + b"}" * 9, 400, "nested"),
        (b'{"a":' + b"[" * 60000, 400, "nested"),
        (b" " * (limits.BODY_BYTES + 1), 413, "64 kB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_their_cause_and_change_nothing(client, body, status, cause):
    id = client.new_game()
    before = client.act(id, "12346")
    response = client.post(
        f"/api/games/{id}/actions", data=body if isinstance(body, bytes) else json.dumps(body)
    )
    assert (response.status_code, cause in response.json["error"]) == (status, True), response.json
    assert client.state(id) == before


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": "/etc/passwd"},
        {"players": []},
        {"players": list("ABCDEFGHIJK")},
        {"players": ["A", "a"]},
        {"players": ["x" * 41]},
        {"options": {"dice": 4}},
    ],
)
def test_games_that_cannot_start(client, changes):
    assert client.post("/api/games", json={"rules": "zonk", "players": ["Ann"], **changes}).status_code == 400


def test_an_unknown_game_is_named_whatever_else_is_wrong(client):
    for path, body in [("", None), ("/actions", []), ("/photo", "no image"), ("/export?format=xml", None)]:
        assert client.call(f"/api/games/999{path}", body) == (404, {"error": "There is no such game."})


def test_a_query_that_makes_no_sense_is_refused(client):
    id = client.new_game()
    for query, cause in [("turns?from=-1", "negative"), ("export?format=xml", "csv or json")]:
        status, answer = client.call(f"/api/games/{id}/{query}")
        assert (status, cause in answer["error"]) == (400, True)


def test_an_export_has_the_media_type_of_its_format(client):
    address = f"/api/games/{client.new_game()}/export"
    types = [client.get(address + query).mimetype for query in ("?format=csv", "?format=json", "")]
    assert types == ["text/csv", "application/json", "application/json"]


def test_of_actions_on_one_version_exactly_one_counts(client, dashboard):
    id = client.new_game()

    def send(_):
        action = {"type": "roll", "dice": [2, 2, 3, 4, 6], "version": 0}
        return Client(dashboard).post(f"/api/games/{id}/actions", json=action).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(send, range(8))) == [200] + [409] * 7
    assert client.state(id)["version"] == 1


def test_the_kings_reign_ends_when_the_next_game_starts(client):
    id, gift = client.new_game(), {"type": "give_hit", "player": 1}
    assert client.act(id, "11111", gift)["players"][1]["hits_owed"] == 1
    client.new_game()
    assert "next game has started" in client.post(f"/api/games/{id}/actions", json=gift).json["error"]


def test_a_sure_photo_of_the_expected_dice_is_the_next_throw(client):
    id = client.new_game()
    answer = client.post(f"/api/games/{id}/photo", data=PHOTO.read_bytes(), content_type="image/jpeg").json
    assert (answer["reading"]["sure"], answer["state"]["turn"]["roll"]) == (True, VALUES)


def test_other_photos_change_nothing(client):
    id = client.new_game(dice=6)
    for data in (PHOTO.read_bytes(), as_jpeg(load_image(PHOTO), longest=130), as_jpeg(load_image(PHOTO)[:9])):
        assert client.post(f"/api/games/{id}/photo", data=data).json["state"]["version"] == 0
    assert client.post(f"/api/games/{id}/photo", data=b"dice").status_code == 400
    assert client.post(f"/api/games/{id}/photo", data=bytes(limits.UPLOAD_BYTES + 1)).status_code == 413


def test_names_stay_text_in_csv_and_in_pages(client):
    names = ["=1+1", '<img src=x> "&', "李 👩‍👩‍👧"]
    id = client.new_game(players=names)
    client.act(id, "12346", "bank", "22346", "52346", "bank", "end_game")
    table = client.get(f"/api/games/{id}/export?format=csv").data.decode("utf-8-sig")
    assert [row["player"] for row in csv.DictReader(io.StringIO(table))] == ["'=1+1", *names[1:]]
    for page in (
        "/",
        *("/records", "/tv", "/tonight", f"/player?name={quote(names[1])}"),
        *(
            f"/games/{id}{part}"
            for part in ("", "/card", "/sheet", "/players", "/story", "/history", "/turns/1")
        ),
    ):
        text = client.get(page).text
        assert "<img src=x" not in text
        assert "&lt;img" in text


def test_a_family_game_never_mentions_hits(client):
    id = client.new_game("5000")
    client.act(id, "11123", "bank", "12345")
    for part in ("", "/sheet", "/players", "/story", "/rules", "/history", "/turns/0"):
        text = client.get(f"/games/{id}{part}").text.lower()
        assert "hit" not in text.replace("white", "")
        assert "bong" not in text


def test_a_field_that_the_api_does_not_know_is_refused(client):
    status, answer = client.call("/api/games", {"rule": "farkle", "players": ["Ann"]})
    assert (status, "no field called 'rule'. Did you mean rules?" in answer["error"]) == (400, True)
    id = client.new_game()
    assert client.call(f"/api/games/{id}/actions", {"type": "skip", "verison": 5})[0] == 400
    assert (len(client.call("/api/games")[1]["games"]), client.state(id)["version"]) == (1, 0)


def test_one_of_a_questions_answers_can_be_sent_back_as_it_came(client, dashboard):
    id, seen = client.new_game(), sighting("11234?5", doubt="Too dark.")
    see_in(dashboard.table.games, id, seen)
    likeliest = client.state(id)["question"]["answers"][0]
    assert client.act(id, {"type": "answer", **likeliest})["turn"]["roll"] == [1, 1, 2, 3, 4]


@pytest.mark.parametrize("players", [["\u200b"], ["Ann", "Ann\u200b"]])
def test_names_that_cannot_be_seen_or_told_apart_start_no_game(client, players):
    assert client.call("/api/games", {"players": players})[0] == 400


def test_undo_and_redo_cover_hit_entries(client):
    id = client.new_game()
    client.act(id, "11112", "bank", {"type": "take_hit", "player": 0})
    anns = [client.act(id, step)["players"][0] for step in ("undo", "redo")]
    assert [(ann["score"], ann["hits_owed"]) for ann in anns] == [(2500, 2), (2500, 1)]


def test_turns_come_a_page_at_a_time(client, monkeypatch):
    monkeypatch.setattr(limits, "TURNS_A_PAGE", 2)
    id = client.played(*["skip"] * 3)
    assert [len(client.call(f"/api/games/{id}/turns?from={n}")[1]["turns"]) for n in (0, 2, 3)] == [2, 1, 0]
