"""The editor for house rules, and its files."""

import io
import re
from dataclasses import asdict

import pytest

from scorer import ZONK
from scorer.rules.settings import SETTINGS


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
