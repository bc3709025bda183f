"""The demo, which has a table of its own."""

import pytest

from tests.support.running import eventually
from vision.sources.camera import Camera, Status

pytestmark = pytest.mark.in_memory


class BlankFilm(Camera):
    """Stands in for the demo's film, and shows nothing until the test ends it."""

    def read(self, timeout):
        self._closed.wait(0.001)


@pytest.fixture
def films(monkeypatch):
    """Each film that has been started."""
    films = []
    monkeypatch.setattr("web.live.demo.Video", lambda source: films.append(BlankFilm(source)) or films[-1])
    return films


def test_it_is_listed_beside_the_tables_games_and_banks_its_last_turn(client, dashboard, films):
    own = client.new_game()
    assert client.get("/api/games/demo").status_code == 404
    assert client.post("/demo").location == "/games/demo"
    assert [game["id"] for game in client.call("/api/games")[1]["games"]] == ["demo", own]
    assert ("/games/demo" in client.get("/").text, dashboard.table.games.at_table) == (True, own)
    assert "cannot be recorded" in client.get("/games/demo/film").text
    client.act("demo", "11123")
    films[0].status = Status.ENDED
    eventually(lambda: client.state("demo")["players"][0]["score"] == 1000)


def test_starting_it_again_begins_a_new_game_and_closes_the_old_film(dashboard, films):
    dashboard.start_demo()
    first = dashboard.demo
    dashboard.start_demo()
    assert (first.watcher.camera.present, dashboard.demo.watcher.camera) == (False, films[1])
