"""The form for an adjustment, and the pages that tell of one."""

import re

import pytest

from tests.support.own_rules import REASON
from tests.support.pages import submit, total, words
from tests.support.playing import adjust

pytestmark = pytest.mark.in_memory


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("sheet", f"−500 {REASON} 50"),
        ("sheet", "550 took over 500"),
        ("history", f"500 off Bo ({REASON}). Bo has 50."),
        ("story", f"Bo −500 before turn 3: {REASON}"),
        ("story", "Take-overs 1"),
        ("rules", "From turn 3. Target: 5,000 (was 10,000)."),
        ("rules", "When someone banks 5,000"),
        ("rules", "A farkle on that first throw costs 200."),
        ("turns/1", "Bo took over 500 from the turn before"),
        ("adjustments/0", "An adjustment before turn 3"),
    ],
)
def test_the_pages_follow_and_a_reason_stays_text(client, eventful, page, text):
    response = client.get(f"/games/{eventful}/{page}")
    assert text in words(response)
    assert "<b>Zoë" not in response.text


@pytest.mark.parametrize(
    ("sign", "points", "score"),
    [("-", "1,500", -1500), ("-", "-500", -500), ("-", "− 500", -500), ("+", " +1.500 ", 1500)],
)
def test_points_are_read_as_people_type_them(client, offered, sign, points, score):
    page = submit(client, f"/games/{offered}/adjust", player="1", sign=sign, points=points, reason="")
    assert (page.request.path, client.state(offered)["players"][1]["score"]) == (f"/games/{offered}", score)


def test_a_refused_form_comes_back_with_what_was_typed(client, offered):
    page = submit(
        client, f"/games/{offered}/adjust", player="1", sign="+", points="lots", reason="a bet & more"
    )
    assert "must be a whole number" in page.text
    assert all(part in page.text for part in ('value="a bet &amp; more"', '"1" selected', '"+" checked'))
    page = submit(
        client, f"/games/{offered}/rules/change", **{"options.target": "400", "options.ending": "at_once"}
    )
    assert all(part in page.text for part in ("Ann has 500 already", 'value="400"', '"at_once" selected'))


def test_each_adjustment_has_its_own_page_and_a_new_one_leads_back_to_the_sheet(client):
    game = f"/games/{client.played(adjust(0, 50, 'first'), adjust(0, 70, 'second'))}"
    assert 'value="second"' in client.get(f"{game}/adjustments/1").text
    assert client.get(f"{game}/adjustments/2").status_code == 404
    assert re.findall(r"/adjustments/(\d)", client.get(f"{game}/sheet").text) == ["0", "1"]
    assert (
        submit(client, f"{game}/adjust?back={game}/sheet", player=1, points=5).request.path == f"{game}/sheet"
    )


def test_the_story_leaves_out_an_adjustment_that_does_not_count(client):
    id = client.new_game(target=1000)
    client.act(id, total(500), adjust(1, 200, "late"), {"type": "correct_turn", "turn": 0, "points": 1000})
    assert "before turn 2: late" not in words(client.get(f"/games/{id}/story"))
