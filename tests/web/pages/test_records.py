"""The records."""

from tests.support.running import eventually
from web.pages.shared.standings import standings, won_games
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
