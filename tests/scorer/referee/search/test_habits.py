"""Where each player's held dice go. Four dice after a lone 1 are a hold, or a bank with a die missing."""

import pytest

from scorer.play.decisions import decide_photo
from tests.support.playing import saw, sighting, start, totals

IN_VIEW, AWAY = ["11524", "236|11"], ["11524", "236"]  # a turn of each habit, which ends in a zonk


@pytest.mark.parametrize(
    ("ann", "bo", "is_asked"),
    [(AWAY, AWAY, False), (IN_VIEW, IN_VIEW, True), (AWAY, IN_VIEW, False), (IN_VIEW, AWAY, True)],
)
def test_a_hold_out_of_view_is_doubted_only_from_a_player_who_leaves_held_dice_in_view(ann, bo, is_asked):
    game = saw(start(), *ann, *bo, "12346", "2236")
    assert bool(game.position.questions) == is_asked


def test_photos_teach_no_habit():
    game = saw(saw(start(), *AWAY), "22346")
    for sight in [*IN_VIEW, "22346"] * 3:
        game = decide_photo(game, sighting(sight, photo=True, at=1020), 1020).game
    before = set(game.position.questions)
    game = saw(game, "12346", "2236")
    assert (set(game.position.questions) - before, totals(game)) == (set(), [0, 0])
