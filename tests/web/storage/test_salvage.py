"""A bad page in the database costs what was on it, and no more."""

import json
import os
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.backups import states_in
from tests.support.client import Client
from tests.support.running import ROOT
from web.formats.exports import export_file
from web.formats.state import state_json
from web.live.dashboard import Dashboard
from web.storage.database import FILE

PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Three games of many pages each, and a picture of several pages for each."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(Dashboard(folder)) as dashboard:
        client, pictures = Client(dashboard), {}
        client.post("/rules", data={"name": "Ours"})
        for _ in range(3):
            client.act(
                id := client.new_game(),
                *({"type": "roll", "dice": [2, 2, 3, 4, 6], "tap": f"{id}:{n}:"} for n in range(40)),
            )
            pictures[id] = os.urandom(3 * PAGE)
            dashboard.table.database.run("INSERT INTO pictures VALUES (?, 'a', ?)", id, pictures[id])
    return SimpleNamespace(states=states_in(folder), data=(folder / FILE).read_bytes(), pictures=pictures)


def with_a_bad_page(data, at, fill=b"\xff"):
    start = at // PAGE * PAGE
    return data[:start] + fill * PAGE + data[start + PAGE :]


def test_one_under_a_picture_costs_that_picture(tmp_path, sound):
    lost, *kept = sound.pictures
    spoilt = with_a_bad_page(sound.data, sound.data.index(sound.pictures[lost][PAGE : PAGE + 20]))
    (tmp_path / FILE).write_bytes(spoilt)
    with closing(Dashboard(tmp_path)) as dashboard:
        table = dashboard.table
        assert [table.pictures.get(id, "a") for id in (lost, *kept)] == [None, *map(sound.pictures.get, kept)]
        assert list(table.rulebooks.saved()) == ["Ours"]
        assert table.database.set_aside.name in Client(dashboard).get("/").text
        assert table.database.set_aside.read_bytes() == spoilt
    assert states_in(tmp_path) == sound.states


def test_a_file_that_is_cut_short_keeps_what_is_in_it(tmp_path, sound):
    (tmp_path / FILE).write_bytes(sound.data[: -2 * PAGE + 100])
    with closing(Dashboard(tmp_path)) as dashboard:
        assert {id: Client(dashboard).state(id) for id in sound.states} == sound.states


@pytest.mark.parametrize("fill", [b"\0", b"\xff"])
def test_any_page_costs_only_the_moves_that_were_on_it(tmp_path, sound, fill):
    keys = {f"{id}:{n}:" for id in sound.states for n in range(40)}
    pages, without_games, whole = range(PAGE, len(sound.data), PAGE), 0, 0
    assert len(pages) > 30
    for at in pages:
        (folder := tmp_path / str(at)).mkdir()
        (folder / FILE).write_bytes(with_a_bad_page(sound.data, at, fill))
        with closing(Dashboard(folder)) as dashboard:
            games, logs = dashboard.table.games, dashboard.table.games.logs
            for id, _, _ in logs.summaries():
                assert json.loads(json.dumps(state_json(id, games[id]))) == sound.states[id]
                whole += 1
            listed = logs.summaries() + logs.damaged()
            exported = b"".join(export_file(games, game.id, "json")[0] for game in listed).decode()
        lost = {
            key for key in keys if key not in exported and key.startswith(tuple(game.id for game in listed))
        }
        assert all(key.encode() in sound.data[at : at + PAGE] for key in lost), at
        without_games += len(sound.states) - len(listed)
    assert whole > len(pages)
    assert without_games == len(sound.states), "each game goes only with the page of its own rules"


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"TABLE events", b"TABLF events"), (b"tablegames", b"tableg\xffmes"), (b"roster TEXT", b"rostar TEXT")],
)
def test_a_damaged_list_of_tables_costs_nothing(tmp_path, sound, old, new):
    assert old in sound.data
    (tmp_path / FILE).write_bytes(sound.data.replace(old, new))
    Dashboard(tmp_path).close()
    assert states_in(tmp_path) == sound.states


def test_a_database_of_format_2_is_saved_with_its_rules_settings_and_faces(tmp_path):
    released, found = (ROOT / "tests/fixtures/format-2/all-tables.sqlite3").read_bytes(), []
    figures = released.index(b'{"players":{"Ann"')
    for name, data in (("sound", released), ("spoilt", with_a_bad_page(released, figures))):
        (folder := tmp_path / name).mkdir()
        (folder / FILE).write_bytes(data)
        with closing(Dashboard(folder)) as dashboard:
            table = dashboard.table
            assert bool(table.database.set_aside) == (name == "spoilt")
            found.append((table.rulebooks.saved(), table.preferences.now, table.faces.now))
    assert (found[1], states_in(tmp_path / "spoilt")) == (found[0], states_in(tmp_path / "sound"))
