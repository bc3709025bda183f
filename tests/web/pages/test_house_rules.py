"""The editor for house rules, and its files."""

import io
import re
from dataclasses import asdict, replace

import pytest

from scorer import FARKLE, ZONK
from scorer.rules.settings import SETTINGS
from tests.support.pages import words

pytestmark = pytest.mark.in_memory


def upload(client, name, text):
    return client.post(
        "/rules/upload", data={"file": (io.BytesIO(text.encode()), name)}, follow_redirects=True
    ).text


def test_the_editor_has_every_setting(client):
    page = client.get("/rules").text
    assert [key for key in SETTINGS if f'name="{key}"' not in page] == []


def test_a_file_called_zonk_toml_loads_and_an_idle_value_is_named(client, dashboard):
    assert "Four of a kind (four_of_a_kind) has no effect" in upload(
        client, "zonk.toml", "four_of_a_kind = 1000"
    )
    assert list(dashboard.table.rulebooks.saved()) == ["Our zonk"]


@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\r\r\n"])
def test_a_rules_file_reads_alike_with_any_line_ends(client, dashboard, line_end):
    lines = ["# Ours", "target = 3,000", "dice = 6  # not five", ""]
    upload(client, "Ours.toml", line_end.join(lines))
    ours = dashboard.table.rulebooks.saved()["Ours"]
    assert (ours.target, ours.dice) == (3000, 6)
    assert "Line 4 of the rules" in upload(client, "Ours.toml", line_end.join(lines) + "roll_off = True")


def test_a_rules_file_may_have_no_break_spaces_and_a_choice_in_capitals(client, dashboard):
    upload(client, "Ours.toml", 'target\xa0=\xa03\xa0000\n\xa0ending = "Last_Turn"')
    ours = dashboard.table.rulebooks.saved()["Ours"]
    assert (ours.target, ours.ending) == (3000, "last_turn")


def test_saving_over_a_name_asks(client, dashboard):
    client.post("/rules", data={"name": "Ours", "target": "500"})
    for page in (client.post("/rules", data={"name": "Ours"}).text, upload(client, "Ours.toml", "dice = 6")):
        assert "Replace them" in page
    assert dashboard.table.rulebooks.saved()["Ours"].target == 500
    client.post("/rules", data={"name": "Ours", "replace": "Ours"})
    assert dashboard.table.rulebooks.saved()["Ours"].target == 10_000


@pytest.mark.parametrize("hits", ["total", "off"])
def test_points_for_a_hit_stay_in_the_editor_at_zero(client, hits):
    typed = {key: str(value) for key, value in asdict(ZONK).items()} | {"hit_every": "0", "hits": hits}
    setting = re.search(r'<[^>]*id="setting-hit_every"[^>]*>', client.post("/rules/try", data=typed).text)[0]
    assert "hidden" not in setting


def tried(client, **typed):
    return words(client.post("/rules/try", data=typed))


def test_a_trial_throw_is_scored_by_the_rules_as_typed_and_what_is_wrong_is_said_in_its_place(client):
    assert "The best hold is for 150 ." in tried(client, one="150", throw="12346")
    wrong_throw = tried(client, throw="17")
    assert "not 7" in wrong_throw.partition("Try a throw")[2]
    assert "not 7" not in wrong_throw.partition("Try a throw")[0]
    assert "(dice)" in tried(client, dice="4").partition("Try a throw")[0]


def test_saved_rules_are_edited_under_their_own_name_and_replaced_unasked(client, dashboard):
    dashboard.table.rulebooks.save(replace(ZONK, name="Ours"))
    page = client.get("/rules?from=Ours").text.partition("Saved rules")[0]
    assert re.findall(r'name="(?:replace|name)" value="([^"]*)"', page) == ["Ours", "Ours"]


def test_house_rules_may_have_the_name_of_any_preset_but_the_first_two(client, dashboard):
    assert "cannot be that of a built-in game" in client.post("/rules", data={"name": "ZONK"}).text
    assert (
        "now means these rules" in client.post("/rules", data={"name": "Farkle"}, follow_redirects=True).text
    )
    assert list(dashboard.table.rulebooks.saved()) == ["Farkle"]


def test_the_editors_hidden_settings_raise_no_warning(client):
    typed = {key: str(value) for key, value in asdict(FARKLE).items() if not isinstance(value, bool)}
    page = client.post(
        "/rules", data=typed | {"name": "Ours", "of_a_kind": "none"}, follow_redirects=True
    ).text
    assert ("are saved" in page, "has no effect" in page) == (True, False)


def test_a_download_is_named_after_its_rules(client):
    assert '"Farkle.toml"' in client.get("/rules/download?name=farkle").headers["Content-Disposition"]


def test_points_for_a_hit_leave_the_editor_when_hits_are_off(client):
    assert re.search(
        r'id="setting-hit_every"[^>]* hidden', client.post("/rules/try", data={"hits": "off"}).text
    )
