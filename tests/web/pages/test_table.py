"""The table view says only what is so, and asks about what is doubtful."""

import io
import re
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from scorer.play.actions import about
from tests.support.client import Client
from tests.support.pages import called, last_form, total, words
from tests.support.playing import adjust, fix, see_in, sighting, start
from vision.images import as_jpeg
from web.live.dashboard import Dashboard
from web.pages.table.audio import audio_for
from web.pages.table.view import TableView

pytestmark = pytest.mark.in_memory


@pytest.mark.parametrize(
    ("rules", "dice", "task"),
    [
        ("zonk", "12346", "hold or bank"),
        ("5000", "12346", "hold and throw on"),
        ("wimpout", "44426", "hold and throw on"),
    ],
)
def test_banking_is_offered_only_where_it_is_allowed(client, rules, dice, task):
    id = client.new_game(rules)
    client.act(id, dice)
    assert f"Ann to {task}" in words(client.get(f"/games/{id}"))


def test_a_hit_that_was_taken_already_is_in_no_forecast(client):
    id, lowered = client.new_game(players=["Ann"]), {"type": "correct_turn", "turn": 0, "points": 900}
    client.act(id, total(1000), {"type": "take_hit", "player": 0}, lowered, "12346")
    page = words(client.get(f"/games/{id}"))
    assert ("Banking makes it 1,000." in page, "1,100 to next hit" in page, "one taken" in page) == (
        True,
        True,
        False,
    )


def test_the_opening_score_is_told_after_the_roll_off(client):
    id = client.post("/games", data={"rules": "5000", "player": ["Ann", "Bo"]}).location.rpartition("/")[2]
    client.act(id, *({"type": "roll_off", "die": die} for die in (2, 6)))
    page = words(client.get(f"/games/{id}"))
    assert "Bo starts. Ann keeps score. It takes 350 in one turn to get on the board." in page
    assert page.count("Needs 350 to get on the board") == 2


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        (["02366"], "Flash! With the Sun as a 6."),
        (["02244", "hold 022"], "Flash! With the Sun as a 2."),
        (["02366", "25"], "held 6-6-Sun (the Sun as a 6)"),
        (["02444", "hold 0444"], "Flash! With the Sun as a 10."),
    ],
)
def test_what_the_sun_was_taken_for_is_told(client, moves, told):
    id = client.new_game("wimpout")
    client.act(id, *moves)
    assert told in words(client.get(f"/games/{id}"))


@pytest.mark.parametrize("points", ["125", "1,005"])
def test_a_total_that_the_rules_cannot_make_is_asked_about_once(client, points):
    id = client.new_game()
    asked = client.post(f"/games/{id}/act", data=total(points))
    assert (f"No dice add up to {points} by these rules" in words(asked), client.state(id)["version"]) == (
        True,
        0,
    )
    url, fields = last_form(asked)
    client.post(url, data=fields | {"sure": "on"})
    assert client.state(id)["players"][0]["score"] == int(points.replace(",", ""))

    preview = client.get(f"/games/{id}/preview?type=correct_turn&turn=0&points=175")
    assert "No dice add up to 175" in words(preview)
    url, fields = last_form(preview)
    client.post(url, data=fields)
    assert client.state(id)["players"][0]["score"] == 175


@pytest.mark.parametrize(
    ("points", "cause"), [("125", "125 is short of the 350"), ("-50", "must be from 0 to")]
)
def test_a_total_that_would_be_refused_is_not_asked_about_first(client, points, cause):
    id = client.new_game("5000")
    assert cause in words(client.post(f"/games/{id}/act", data=total(points), follow_redirects=True))


def test_a_game_without_a_winner_is_over_everywhere_and_counts_in_no_standings(client):
    id = client.new_game()
    client.act(id, "22346")
    assert "the game has no winner" in words(client.get(f"/games/{id}/preview?type=end_game"))
    assert client.act(id, "end_game")["winner"] is None
    assert "Nobody wins with nothing banked" in words(client.get(f"/games/{id}"))
    home = words(client.get("/"))
    assert ("Zonk: no winner" in home, "Resume" in home, "Ann" in words(client.get("/records"))) == (
        True,
        False,
        False,
    )
    assert [(game["winner"], game["over"]) for game in client.call("/api/games")[1]["games"]] == [
        (None, True)
    ]
    assert {
        client.get(f"/games/{id}/{part}").status_code for part in ("sheet", "story", "players", "history")
    } == {200}


def test_the_table_and_the_caller_tell_of_it(client, offered):
    assert (
        "Bo may take over 500 with two dice. Or throw all six dice afresh. A farkle at once costs 200."
        in (words(client.get(f"/games/{offered}")))
    )
    assert called(client, offered) == "Ann has 500. Bo may take over 500 with two dice."
    client.act(offered, "take_over")
    assert called(client, offered) == "Piggyback! Bo takes over 500. Bo to throw."
    client.act(offered, "23")
    assert called(client, offered) == "FARKLE! Bo loses 500. The penalty is 200. Bo has -200. Ann to throw."
    client.act(offered, adjust(1, 200))
    assert called(client, offered) == "200 to Bo. Bo has 0."


def test_an_offer_that_any_throw_takes_has_no_button(client):
    id = client.new_game("farkle", piggyback=True, opening=0)
    client.act(id, "123456", "bank")
    page = client.get(f"/games/{id}")
    assert ("Bo takes over 1,500 with all six dice." in page.text, "take_over" in page.text) == (True, False)


def test_the_coach_weighs_the_offer(client, offered):
    page = words(client.post(f"/games/{offered}/advice?back=/games/{offered}", follow_redirects=True))
    assert "Coach: throw all six dice. It is worth 542 on average, against 290." in page
    assert "This leaves out what a bank offers the next player." in page


def test_a_clear_that_the_camera_took_for_throwing_on_can_be_called_a_bank(client, dashboard):
    id = client.new_game()
    for at, dice in enumerate([(2, 2, 2, 5, 5), (1, 2, 3, 4, 6)]):
        seen = sighting("".join(map(str, dice)), at=100.0 * at)
        see_in(dashboard.table.games, id, seen)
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


def test_the_page_says_whose_tap_made_the_last_change_and_the_last_move(client):
    """By these a screen tells its own taps from others', whose changes make its buttons wait."""
    id = client.new_game()
    client.act(id, total(1000) | {"tap": "ours"}, {"type": "take_hit", "player": 0, "tap": "theirs"})
    page = client.get(f"/games/{id}").text
    assert re.findall(r'data-(last|moved)-by="(\w*)"', page) == [("last", "theirs"), ("moved", "ours")]


def test_the_final_round_is_stamped_only_when_the_lead_changes(client):
    id, stamps = client.new_game(players=["Ann", "Bo", "Cy", "Di"], target=1000, ending="last_turn"), []
    for points in (1000, 500, 1100):
        client.act(id, total(points))
        stamps += re.findall(r"Final round!|Stolen!|\+500", words(client.get(f"/games/{id}")))[:1]
    assert stamps == ["Final round!", "+500", "Stolen!"]


def test_the_opening_score_is_told_only_before_a_throw(client):
    id = client.new_game("5000")
    assert "in one turn to get on the board" in words(client.get(f"/games/{id}"))
    client.act(id, "12346")
    assert "in one turn to get on the board" not in words(client.get(f"/games/{id}"))


def test_a_form_that_is_sent_twice_is_called_undone_only_if_it_was(client):
    id = client.new_game()
    form = {"type": "roll", "dice": "11234", "tap": "once"}
    for move, is_told in [(None, False), (None, False), ("undo", True)]:
        if move:
            client.act(id, move)
        page = client.post(f"/games/{id}/act", data=form, follow_redirects=True)
        assert ("counted and then undone" in page.text) == is_told


def test_the_coach_advises_on_a_throw_unless_the_table_has_switched_it_off(client):
    id = client.played("11123")
    ask = partial(client.post, f"/games/{id}/advice?back=/games/{id}", follow_redirects=True)
    assert "Coach: hold 1-1-1 and bank." in words(ask())
    client.post("/settings", data={"offer_advice": "off"})
    assert "has switched advice off" in words(ask())


def test_a_screen_that_is_set_up_beforehand_is_led_to_the_game_at_the_table(client):
    assert client.get("/table").status_code == 200
    id = client.new_game()
    assert client.get("/table").location == f"/games/{id}"


def notices(client):
    """Takes the notices that the next page would show."""
    with client.session_transaction() as session:
        return [text for _, text in session.pop("_flashes", [])]


def test_a_move_is_confirmed_in_words_only_where_the_page_does_not_show_it(client):
    game = f"/games/{client.played(total(1000))}"
    for back, form, is_told in [
        (game, {"type": "roll", "dice": "11234", "tap": "a"}, False),
        (f"{game}/sheet", {"type": "hold", "dice": "11", "tap": "b"}, True),
        (f"{game}/players", {"type": "take_hit", "player": 0, "tap": "c"}, False),
        (f"{game}/sheet", {"type": "hold_die", "place": 0, "tap": "d"}, False),  # no change
    ]:
        client.post(f"{game}/act?back={back}", data=form)
        assert len(notices(client)) == is_told, form


def test_the_outbox_gets_questions_and_refusals_as_json_and_no_notice_of_a_repeat(client):
    id = client.played("11234", "526", {"type": "bank", "tap": "once"}, "undo")
    send = partial(client.post, f"/games/{id}/act", headers={"X-Outbox": ""})
    assert (send(data={"type": "bank", "tap": "once"}).status_code, notices(client)) == (303, [])
    asked = send(data=total(125))
    assert (asked.status_code, asked.json["yes"]) == (428, "Yes, 125")
    refused = send(data=fix(0, 0, "") | {"dice": "22346"})
    assert (refused.status_code, "End the turn there" in refused.json["error"]) == (422, True)


def test_a_photo_is_refused_if_it_is_missing_has_no_dice_or_somebody_has_thrown_since(client):
    id, bare_table = client.new_game(), as_jpeg(np.full((90, 160, 3), 90, np.uint8))
    drawn_for = about(start(), "roll", {})

    def refusal(name="a.jpg"):
        form = {"photo": (io.BytesIO(bare_table), name), "about": drawn_for}
        return client.post(f"/games/{id}/photo", data=form, headers={"X-Outbox": ""}).json["error"]

    assert "Choose a file" in refusal(name="")
    assert "No dice were found" in refusal()
    client.act(id, "11234")
    assert "moved on" in refusal()


def test_a_screen_gets_no_sound_for_what_is_long_past_or_newer_than_what_it_shows(client, dashboard):
    table, id = dashboard.table, client.played("11234")
    table.database.run("UPDATE feed SET at = at - 21")
    client.act(id, "bank")
    shown = TableView(table.games[id])
    client.act(id, "22346")
    assert [entry.event.type for entry in audio_for(table, id, shown).recent] == ["bank"]


def test_the_questions_page_leads_back_to_the_table_once_none_is_open(client):
    id = client.new_game()
    assert client.get(f"/games/{id}/questions").location == f"/games/{id}"
