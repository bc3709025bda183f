"""The pages say only what is so, and ask about what is doubtful."""

import html
import re
from dataclasses import asdict

import pytest

from scorer import ZONK


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def table(client, id):
    return words(client.get(f"/games/{id}"))


def last_form(response):
    """The action and the hidden fields of a page's last form."""
    form = response.text.rpartition("<form")[2]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return html.unescape(re.search(r'action="([^"]*)"', form)[1]), fields


def total(points):
    return {"type": "score_turn", "points": points}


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
    assert f"Ann to {task}" in table(client, id)


def test_a_hit_that_was_taken_already_is_in_no_forecast(client):
    id, lowered = client.new_game(players=["Ann"]), {"type": "correct_turn", "turn": 0, "points": 900}
    client.act(id, total(1000), {"type": "take_hit", "player": 0}, lowered, "12346")
    page = table(client, id)
    assert ("Banking makes it 1,000." in page, "1,100 to next hit" in page, "one taken" in page) == (
        True,
        True,
        False,
    )


def test_the_opening_score_is_told_after_the_roll_off(client):
    id = client.post("/games", data={"rules": "5000", "player": ["Ann", "Bo"]}).location.rpartition("/")[2]
    client.act(id, *({"type": "roll_off", "die": die} for die in (2, 6)))
    page = table(client, id)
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
    assert told in table(client, id)


def test_a_correction_that_was_undone_is_not_called_applied_and_can_be_made_again(client):
    id = client.new_game()
    client.act(id, "11234", "bank")
    about = re.search(
        r'value="correct_turn">.*?name="about" value="(\w+)"', client.get(f"/games/{id}/turns/0").text
    )[1]
    address = f"/games/{id}/preview?type=correct_turn&turn=0&points=650&version=2&about={about}"
    for _ in range(2):
        url, fields = last_form(client.get(address))
        assert "200 corrected to 650" in words(client.post(url, data=fields, follow_redirects=True))
        assert "That has been applied" in words(client.get(address))
        client.act(id, "undo", "redo")
        assert "That has been applied" in words(client.get(address))
        client.act(id, "undo")
        assert "Apply this correction?" in words(client.get(address))
        assert "counted and then undone" in words(client.post(url, data=fields, follow_redirects=True))


@pytest.mark.parametrize("hits", ["total", "off"])
def test_points_for_a_hit_stay_in_the_editor_at_zero(client, hits):
    typed = {key: str(value) for key, value in asdict(ZONK).items()} | {"hit_every": "0", "hits": hits}
    setting = re.search(r'<[^>]*id="setting-hit_every"[^>]*>', client.post("/rules/try", data=typed).text)[0]
    assert "hidden" not in setting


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
    assert "Nobody wins with nothing banked" in table(client, id)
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
