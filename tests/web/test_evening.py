"""Records, the game at the table, test throws and forms, without a browser."""

import io
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scorer import Refused
from scorer.game.game import new_game
from scorer.play.decisions import decide_sightings
from tests.support.client import Client
from tests.support.playing import after, random_action, rules_of_any_variant, sighting
from tests.support.running import eventually
from web.live.dashboard import Dashboard
from web.pages.home import routes as home
from web.pages.shared.dice_menus import throw_menus
from web.pages.shared.standings import standings, won_games
from web.pages.table.view import TableView
from web.storage import figures


def ever(dashboard):
    return [(place.name, place.wins, place.games) for place in standings(won_games(dashboard.table))]


def test_records_count_finished_games_each_once_whatever_the_case_of_a_name(client, dashboard):
    first = client.new_game(players=["Ann", "Bo"])
    client.act(first, "11111")
    client.act(client.new_game(players=["bo", "ann"]), "22346", "11111")
    client.act(client.new_game(players=["Ann", "Unfinished"]), "12346", "bank")
    client.post("/api/import", data=client.get(f"/api/games/{first}/export").data)
    assert ever(dashboard) == [("Ann", 2, 2), ("Bo", 0, 2)]
    page = client.get("/records").text
    assert ("2 games" in page, "Unfinished" in page, page.count("<h3>")) == (True, False, 2)
    client.act(first, "undo")
    assert ever(dashboard)[0] == ("Ann", 2, 2), "its copy still stands"


def test_a_games_figures_are_worked_out_once_and_again_after_a_correction(client, dashboard, monkeypatch):
    id, worked_out, game_figures = client.new_game(), [], figures.game_figures
    monkeypatch.setattr(
        figures, "game_figures", lambda position: worked_out.append(1) or game_figures(position)
    )
    client.act(id, "12346", "bank", "end_game")
    dashboard.table.figures.keep_up()
    eventually(lambda: dashboard.table.database.read("SELECT 1 FROM figures"))
    assert "<dt>Best turn</dt><dd>100<" in client.get("/records").text
    assert len(worked_out) == 1
    client.act(id, {"type": "correct_turn", "turn": 0, "points": 650})
    assert "<dt>Best turn</dt><dd>650<" in client.get("/records").text
    dashboard.table.database.run("UPDATE figures SET figures = 'spoilt'")
    assert "<dt>Best turn</dt><dd>650<" in client.get("/records").text


def test_a_restart_keeps_the_game_at_the_table_and_its_taps_but_not_overnight(tmp_path):
    tap = {"type": "roll", "dice": [2, 2, 3, 4, 6], "tap": "mine"}
    with closing(Dashboard(tmp_path)) as dashboard:
        client = Client(dashboard)
        resumed, _ = client.new_game(), client.new_game()
        client.post(f"/games/{resumed}/resume")
        state = client.act(resumed, tap)
    with closing(Dashboard(tmp_path)) as dashboard:
        assert dashboard.table.games.at_table == resumed
        assert Client(dashboard).act(resumed, tap) == state
        dashboard.table.database.run("UPDATE games SET played = played - 86400")
    with closing(Dashboard(tmp_path)) as dashboard:
        assert dashboard.table.games.at_table is None
        Client(dashboard).get(f"/games/{resumed}", headers={"X-After": ""})
        assert dashboard.table.games.at_table == resumed, "a table view that is still open takes it back"


@pytest.mark.parametrize("sign", ["cancel", "move", "new game", "table view"])
def test_any_sign_of_real_play_ends_a_test_throw(client, dashboard, sign):
    id = client.new_game()
    client.post("/camera/test")
    client.get(f"/games/{id}", headers={"X-After": ""})
    client.get(f"/games/{id}")
    assert dashboard.table.pad.position is None, "another screen that opens the table does not end it"
    {
        "cancel": lambda: client.post("/camera/test/cancel"),
        "move": lambda: client.act(id, "12346"),
        "new game": client.new_game,
        "table view": lambda: client.get(f"/games/{id}", headers={"Referer": "http://localhost/camera"}),
    }[sign]()
    assert dashboard.table.pad.position is not None
    assert ("The test has ended" in client.get("/camera").text) == (sign in ("move", "new game"))


def test_two_screens_that_ask_for_a_rematch_get_the_same_one_even_after_its_first_throw(client, dashboard):
    id = client.new_game()
    client.act(id, "11111")
    tap = re.search(r'name="tap" value="(\d+)"', client.get(f"/games/{id}").text)[1]
    first = client.post(f"/games/{id}/rematch", data={"tap": tap, "starter": 1}).location
    assert client.act(dashboard.table.games.at_table, "12346")["current"] == 1
    assert client.post(f"/games/{id}/rematch", data={"tap": tap, "starter": 0}).location == first


def test_the_forms_of_the_first_release_still_work(client):
    id = client.post("/games", data={"player": ["Ann", "Bo"]}).location.rpartition("/")[2]
    for version, form in enumerate([{"type": "roll", "dice": "1 1 2 3 4"}, {"type": "hold", "dice": "11"}]):
        assert client.post(f"/games/{id}/act", data=form | {"version": version}).status_code == 303
    client.post(f"/games/{id}/act", data={"type": "bank", "version": 1})
    assert client.state(id)["version"] == 2
    correction = {"type": "correct_turn", "turn": 0, "points": "650", "version": 2}
    assert "goes from 0 to 650" in client.post(f"/games/{id}/preview", data=correction).text
    client.post(f"/games/{id}/act", data=correction)
    client.post(f"/games/{id}/act", data={"type": "undo"})
    assert (client.state(id)["version"], client.state(id)["turn"]["points"]) == (4, 200)


def test_a_correction_that_is_refused_leads_back_to_its_turn(client):
    id = client.new_game()
    client.act(id, "11234")
    asked = {"type": "correct_roll", "turn": 0, "roll": 0, "dice": "112", "back": f"/games/{id}/turns/0"}
    assert (
        "was of 5 dice, not 3"
        in client.get(f"/games/{id}/preview", query_string=asked, follow_redirects=True).text
    )


def test_a_long_sheet_has_pages_of_rounds_and_a_turn_leads_back_to_its_own(client):
    id = client.new_game()
    client.act(id, *["22346"] * 70)
    latest, oldest = (
        re.findall(r"/turns/(\d+)", client.get(f"/games/{id}/sheet?page={n}").text) for n in (1, 2)
    )
    assert list(map(int, oldest + latest)) == list(range(70))
    assert "sheet?page=2" in client.get(f"/games/{id}/turns/{oldest[-1]}").text
    assert "sheet?page" not in client.get(f"/games/{id}/turns/{latest[0]}").text


@pytest.mark.parametrize("seed", range(15))
def test_every_fix_that_the_table_offers_is_taken(seed):
    chance, offered = random.Random(seed), 0
    game = new_game(rules_of_any_variant(chance), ["Ann", "Bo"])
    for _ in range(40):
        try:
            game = after(game, random_action(chance, game))
        except Refused:
            continue
        if place := TableView(game).latest_throw:
            menus = throw_menus(game.position, place["turn"], place["roll"])
            fixes = {fix.dice for die in menus.dice for fix in die.others + menus.additions}
            for dice in fixes | {die.rest for die in menus.dice if die.rest}:
                after(game, {"type": "correct_roll", "dice": dice, **place})
                offered += 1
    assert offered


def test_a_clear_that_the_camera_took_for_throwing_on_can_be_called_a_bank(client, dashboard):
    id = client.new_game()
    for at, dice in enumerate([(2, 2, 2, 5, 5), (1, 2, 3, 4, 6)]):
        seen = sighting("".join(map(str, dice)), at=100.0 * at)
        dashboard.table.games.change(id, lambda game, now, seen=seen: decide_sightings(game, [seen], now))
    form = re.findall(
        r"<form((?:(?!<form).)*?)No, Ann banked that clear", client.get(f"/games/{id}").text, re.S
    )[0]
    client.post(f"/games/{id}/act", data=dict(re.findall(r'name="(\w+)" value="(\w+)"', form)))
    state = client.state(id)
    assert (state["players"][0]["score"], state["current"], state["turn"]["roll"]) == (
        300,
        1,
        [1, 2, 3, 4, 6],
    )


def test_several_names_in_one_field_never_make_one_player(client):
    id = client.post("/games", data={"player": ["Ann, Bo, Cy", "Di", ""]}).location.rpartition("/")[2]
    client.post(f"/games/{id}/act", data={"type": "join", "name": "Ed, Flo"})
    assert "Let one player join at a time" in client.get("/").text
    client.post(f"/games/{id}/act", data={"type": "roll", "dice": "1/1/5/2/4"})
    state = client.state(id)
    assert [player["name"] for player in state["players"]] == ["Ann", "Bo", "Cy", "Di"]
    assert state["turn"]["roll"] == [1, 1, 2, 4, 5]


def test_a_player_with_a_comma_in_their_name_can_come_back(client):
    id = client.new_game(players=["Ann", "Bo, Jr."])
    client.act(id, {"type": "leave", "player": 1})
    client.post(f"/games/{id}/act", data={"type": "join", "name": "Bo, Jr."})
    assert [player["left"] for player in client.state(id)["players"]] == [False, False]


def test_a_game_starts_while_a_file_is_being_read(client, dashboard, monkeypatch):
    reading, started = threading.Event(), threading.Event()

    def slow_import(_):
        reading.set()
        assert started.wait(30), "Start waited for the import"
        raise Refused("It was no game.")

    monkeypatch.setattr(home, "import_json", slow_import)
    with ThreadPoolExecutor() as other_screen:
        form = {"tap": "a", "file": (io.BytesIO(b"{}"), "game.json")}
        importing = other_screen.submit(Client(dashboard).post, "/import", data=form)
        assert reading.wait(30)
        assert client.post("/games", data={"tap": "b", "player": "Ann"}).status_code == 303
        started.set()
        assert importing.result().status_code == 303
