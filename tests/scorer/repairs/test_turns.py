"""Putting turns on other seats, and writing them in."""

import pytest

from scorer import FIVE_THOUSAND, Illegal
from tests.support.playing import after, banked, owners, start, thrown, totals

THREE = ("Ann", "Bo", "Cy")
BO_LEAVES = {"type": "leave", "player": 1}


def give(turn, player, **more):
    return {"type": "give_turn", "turn": turn, "player": player, **more}


def write_in(turn, player, points=50, **more):
    return {"type": "insert_turn", "turn": turn, "player": player, "points": points, **more}


def comings_and_goings():
    """Bo leaves before turn 3 and is back for turn 5, which is Di's first. Cy leaves before turn 6."""
    game = banked(after(banked(start(players=THREE), 50, 50, 50), BO_LEAVES), 50, 50)
    game = banked(after(game, {"type": "join", "name": "Bo"}, {"type": "join", "name": "Di"}), 50)
    return after(game, {"type": "leave", "player": 2})


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (give(3, 1), "Bo was not at the table"),
        (give(4, 3), "Di was not at the table"),
        (write_in(0, 3), "Di was not at the table"),
        ({"type": "set_current", "player": 2}, "Cy was not at the table"),
        (write_in(7, 0), "no place for a turn number 7"),
        (write_in(-1, 0), "no place for a turn number -1"),
        ({"type": "delete_turn", "turn": 6, "shift": True}, "no turn number 6"),
        ({"type": "delete_turn", "turn": -9, "shift": True}, "no turn number -9"),
    ],
)
def test_a_turn_needs_a_place_on_the_sheet_and_a_player_who_was_there(action, cause):
    with pytest.raises(Illegal, match=cause):
        after(comings_and_goings(), action)


def test_the_leader_cannot_be_put_on_turn_in_the_final_round():
    with pytest.raises(Illegal, match="Ann has no turn left"):
        after(banked(start(FIVE_THOUSAND, THREE), 5000), {"type": "set_current", "player": 0})


@pytest.mark.parametrize(
    ("moves", "action", "players", "current"),
    [
        pytest.param(["11234"], write_in(0, 2), [2, 0], 0, id="for another player, it goes before"),
        pytest.param(["11234"], write_in(0, 0, shift=True), [0, 1], 1, id="the throw is the next player's"),
        pytest.param(
            [{"type": "set_current", "player": 2}], write_in(0, 2, shift=True), [2], 0, id="nothing to shift"
        ),
    ],
)
def test_a_turn_written_in_at_the_turn_in_play(moves, action, players, current):
    before = after(start(players=THREE), *moves)
    game = after(before, action)
    assert (owners(game), game.position.current, thrown(game)) == (players, current, thrown(before))


def test_a_shift_passes_over_those_with_no_turn_left():
    turns = ({"type": "score_turn", "points": points} for points in (1000, 0, 1100, 200, 0))
    licks = after(start(players=THREE, ending="last_licks", target=1000), *turns)
    assert owners(after(licks, give(0, 0, shift=True))) == owners(licks) == [0, 1, 2, 0, 2]


def test_a_repair_without_a_shift_does_not_say_where_one_stopped():
    game = after(banked(start(players=THREE), 50), {"type": "set_current", "player": 2}, "22346", give(0, 1))
    assert game.last.note == "Turn 1 (Ann) was Bo's."


def test_nothing_is_merged_into_a_tapped_zonk():
    with pytest.raises(Illegal, match="entered as a zonk, and that stands"):
        after(
            start(), "22255", {"type": "score_turn", "points": 0}, "12346", {"type": "merge_turns", "turn": 0}
        )


def test_a_split_after_a_clear_does_not_make_its_hold_a_persons():
    game = after(start(), "22255", "12346", "bank", {"type": "split_turn", "turn": 0, "roll": 1})
    assert game.position.turns[0].throws[0].held_by == "rules"


def test_a_repair_of_the_last_turn_leaves_the_player_who_was_named_for_the_next():
    game = after(start(players=THREE), "22346", {"type": "set_current", "player": 0}, give(0, 1))
    assert game.position.current == 0


def test_a_merge_banks_the_turn_of_one_who_has_left_since():
    game = after(start(players=THREE), "22255", "bank", "12346", {"type": "leave", "player": 0})
    game = after(game, {"type": "merge_turns", "turn": 0})
    assert (totals(game), game.position.current) == ([400, 0, 0], 1)
