"""Which turns of a corrected sheet a replay gives."""

import time

import pytest

from vision.sources.film import Label
from web.formats.exports import import_json
from web.live.comparison import reference_for

pytestmark = pytest.mark.in_memory

ANN, BO, CY = ("11123", "bank"), ("22346",), ("55523", "bank")


def export(client, id):
    return client.get(f"/api/games/{id}/export").data


def typed(points):
    return ({"type": "score_turn", "points": points},)


@pytest.mark.parametrize(
    ("sheet", "replayed", "turns", "missed"),
    [
        (ANN + BO + CY, ANN + BO + CY, 3, []),
        (ANN + BO + CY, BO + CY, 3, [0]),  # the later turns are on the wrong seats, and still right
        (ANN + CY, ANN + BO + CY, 2, []),  # a turn that nobody played
        (ANN + ANN, ANN, 2, [1]),  # one turn does not stand for two
        (ANN + BO, ("11124", "bank") + BO, 2, [0]),  # the right points of the wrong dice
        (BO + typed(500) + BO, BO + CY + BO, 3, []),  # a typed total has no dice to compare
        (BO + typed(550) + BO, BO + CY + BO, 3, [1]),
        (ANN + ("skip",) + CY, ANN + CY, 2, []),
        (ANN + ("11234",), ANN, 1, []),  # the turn in play is not yet on the sheet
    ],
)
def test_which_turns_are_right(client, dashboard, sheet, replayed, turns, missed):
    reference = reference_for(*import_json(export(client, client.played(*sheet))), None)
    comparison = reference.measure(dashboard.table.games[client.played(*replayed)].position)
    assert comparison == (turns, turns - len(missed), missed, 0)


def test_a_turn_that_a_correction_put_in_counts_and_one_before_the_film_does_not(client):
    id, began = client.played(*ANN), time.time()
    client.act(id, *BO, *CY)
    film = Label(began, time.time(), 1, 1)
    client.act(id, *({"type": "insert_turn", "turn": turn, "player": 0, "points": 400} for turn in (2, 0)))
    reference = reference_for(*import_json(export(client, id)), film)
    assert (reference.first, reference.stop) == (2, 5)


def test_a_turn_that_was_given_up_after_a_throw_is_one_that_the_film_should_give(client, dashboard):
    id = client.played("11234", {"type": "leave", "player": 0, "bank": False}, *BO)
    reference = reference_for(*import_json(export(client, id)), None)
    assert reference.measure(dashboard.table.games[id].position).turns == 2


def test_a_film_that_runs_to_the_end_of_the_game_should_give_a_last_turn_that_was_added_later(client):
    id = client.played(*ANN, "end_game")
    film = Label(0, time.time(), 1, 1)
    client.act(id, {"type": "insert_turn", "turn": 1, "player": 1, "points": 400})
    assert reference_for(*import_json(export(client, id)), film).stop == 2
