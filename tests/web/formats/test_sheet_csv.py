import csv

import pytest

from tests.support.playing import adjust, after, banked, start
from web.formats.sheet_csv import sheet_csv

pytestmark = pytest.mark.in_memory


def test_the_one_csv_reads_as_the_sheet_does(client):
    id = client.new_game("farkle")
    client.act(id, "223466")
    address = f"/api/games/{id}/export?format=csv"
    assert client.get(address).text.splitlines()[1] == "1,Ann,2 2 3 4 6 6,,farkle,0,0,0,"
    assert address in client.get(f"/games/{id}/sheet").text


def test_a_turn_that_does_not_count_says_why(client):
    id = client.new_game(target=500, exact_finish=True)
    client.act(id, {"type": "score_turn", "points": 600})
    *_, points, _, total, note = (
        client.get(f"/api/games/{id}/export?format=csv").text.splitlines()[1].split(",")
    )
    assert (points, total, note) == ("0", "0", "600 would pass the target")


@pytest.mark.parametrize(
    ("anns_turn", "row"),
    [
        (900, ["Bo", "adjustment", "200", "200"]),
        (1000, ["Bo", "adjustment", "0", "0"]),
    ],  # she had won by then
)
def test_an_adjustment_after_the_last_turn_has_its_row_and_its_points_if_it_counts(anns_turn, row):
    game = after(banked(start(target=1000), 500), adjust(1, 200))
    game = after(game, {"type": "correct_turn", "turn": 0, "points": anns_turn})
    *_, last = csv.DictReader(sheet_csv(game.position).decode("utf-8-sig").splitlines())
    assert [last[column] for column in ("player", "result", "points", "total")] == row
