from tests.support.samples import SAMPLES
from web.storage import pictures


def photographed(client, dashboard):
    id = client.new_game()
    client.post(f"/api/games/{id}/photo", data=(SAMPLES / "01-white.jpg").read_bytes())
    return id, dashboard.table.games[id].position.sightings[0].picture


def test_pictures_go_with_their_game(client, dashboard, tmp_path):
    id, name = photographed(client, dashboard)
    part = dashboard.table.pictures.get(id, name)[1000:1040]

    def on_disk():
        return any(part in file.read_bytes() for file in tmp_path.glob("*.sqlite3*"))

    assert on_disk()
    client.post(f"/games/{id}/delete")
    assert not on_disk()
    assert client.get(f"/api/games/{id}").status_code == 404


def test_pictures_are_capped_and_can_be_switched_off(client, dashboard, monkeypatch):
    first = photographed(client, dashboard)
    monkeypatch.setattr(pictures, "MOST_PICTURE_BYTES", len(dashboard.table.pictures.get(*first)) * 5 // 2)
    later = [photographed(client, dashboard) for _ in range(2)]
    assert [dashboard.table.pictures.has(*picture) for picture in (first, *later)] == [False, True, True]
    client.post("/settings", data={"keep_pictures": "off"})
    assert photographed(client, dashboard)[1] == ""
