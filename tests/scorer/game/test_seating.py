"""Nobody gains or loses a turn."""

import random
from collections import Counter

import pytest

from scorer import FIVE_THOUSAND, Refused
from scorer.game.game import new_game
from scorer.game.roll_off import is_rolling_off
from tests.support.playing import (
    after,
    banked,
    fix,
    owners,
    random_action,
    random_move,
    rules_of_any_variant,
    start,
    totals,
)

THREE = ("Ann", "Bo", "Cy")


def leaves(player, **more):
    return {"type": "leave", "player": player, **more}


def joins(name):
    return {"type": "join", "name": name}


@pytest.mark.parametrize(
    ("seats", "order"), [([0, 2, 1], [0, 1, 2, 0, 2, 1]), ([2, 0, 1], [0, 1, 2, 0, 1, 2])]
)
def test_a_change_of_seats_still_lets_the_round_reach_everybody(seats, order):
    game = after(banked(start(players=THREE), 100), {"type": "reorder", "seats": seats})
    assert owners(banked(game, *[0] * 5)) == order


def test_leaving_in_one_s_own_turn_banks_the_stake_unless_told_not_to():
    game = after(start(players=THREE), "11234")
    assert (totals(after(game, leaves(0))), after(game, leaves(0)).position.current) == ([200, 0, 0], 1)
    assert after(game, leaves(0, bank=False)).last.note == "Ann left without the 200 at stake."
    last_turn = after(banked(start(ending="last_turn", target=500), 500), "11123")
    assert after(last_turn, leaves(1)).position.winner == 1


@pytest.mark.parametrize(
    "repair",
    [
        fix(0, 0, "12346"),
        {"type": "insert_roll", "turn": 0, "roll": 0, "dice": [2, 2, 2, 1, 5]},
        {"type": "discard_roll", "turn": 0, "roll": 0},
    ],
)
def test_correcting_the_turn_of_someone_who_has_left_does_not_put_them_on_turn(repair):
    assert after(start(players=THREE), "22346", leaves(0), repair).position.current == 1


def test_reseating_goes_by_the_seats_and_absences_of_the_time():
    game = banked(after(banked(start(players=THREE), 50, 50, 50), leaves(1)), 50, 50, 50, 50)
    game = banked(after(game, joins("Bo")), 50, 50, 50, 50)
    game = banked(after(game, {"type": "reorder", "seats": [0, 2, 1]}), 50, 50, 50, 50)
    assert owners(game) == [0, 1, 2, 0, 2, 0, 2, 0, 1, 2, 0, 1, 2, 0, 2]
    assert owners(after(game, {"type": "give_turn", "turn": 0, "player": 0, "shift": True})) == owners(game)


def test_reseating_passes_a_written_in_total_and_says_where_it_stops():
    game = after(banked(start(players=THREE), 50, 50, 50), {"type": "set_current", "player": 1}, "22346")
    game = after(game, {"type": "give_turn", "turn": 0, "player": 1, "shift": True})
    assert owners(game) == [1, 2, 0, 1]
    assert "from turn 4 on, which was named as Bo's" in game.last.note


@pytest.mark.parametrize("thrown", [[], ["11234"]])
def test_a_total_written_in_for_the_player_on_turn_ends_that_turn(thrown):
    game = banked(after(banked(start(players=THREE), 50), {"type": "set_current", "player": 2}, *thrown), 300)
    assert (owners(game), totals(game), game.position.current) == ([0, 2], [50, 0, 300], 0)


def test_a_leaver_can_come_back_however_many_have_sat_down():
    game = start()
    for number in range(2, 30):
        game = after(game, joins(f"P{number}"), leaves(number))
    assert after(game, joins("p7")).position.to_play == [0, 1, 7]
    with pytest.raises(Refused, match="Only they can come back"):
        after(game, joins("New"))


@pytest.mark.parametrize("seed", range(80))
def test_whatever_happens_at_the_table_those_who_stay_get_as_many_turns(seed):
    """Ann and Bo never leave. Nobody names a turn's player, which is a table's right."""
    chance = random.Random(seed)
    game = start(rules_of_any_variant(chance), THREE, target=10**6, rounds=0)
    allowed = {
        "join",
        "leave",
        "reorder",
        "correct_roll",
        "correct_turn",
        "insert_roll",
        "discard_roll",
        "skip",
        "undo",
    }
    for _ in range(300):
        if game.position.current is None or game.position.standing.out:
            break
        action = random_action(chance, game)
        if action["type"] not in allowed or (action["type"] == "leave" and action["player"] < 2):
            action = random_move(chance, game.position)
        try:
            game = after(game, action)
        except Refused:
            continue
        turns = Counter(owners(game))
        assert abs(turns[0] - turns[1]) <= 1
        assert max(turns.values(), default=0) <= min(turns[0], turns[1]) + 1
        assert game.position.is_over or game.position.roster.players[game.position.current].left is None


def named(player):
    return {"type": "set_current", "player": player}


@pytest.mark.parametrize(
    "change",
    [
        {"type": "reorder", "seats": [0, 2, 1]},
        {"type": "reorder", "seats": [1, 0, 2]},
        leaves(1),
        joins("Di"),
    ],
)
@pytest.mark.parametrize("earlier", [0, 3])
def test_a_missed_bank_that_is_split_off_goes_where_the_bank_would_have_sent_it(change, earlier):
    game = after(banked(start(players=THREE), *[50] * earlier), "22255", change)
    right = banked(after(game, "bank", "12346", "bank"), 0, 0, 0)
    missed = banked(after(game, "12346", "bank"), 0, 0, 0)
    split = after(missed, {"type": "split_turn", "turn": earlier, "roll": 1, "shift": True})
    assert (owners(split), split.position.lines) == (owners(right), right.position.lines)
    assert owners(after(split, {"type": "merge_turns", "turn": earlier, "shift": True})) == owners(missed)


@pytest.mark.parametrize(
    ("order", "rounds", "then"),
    [
        ((0, 2, 1), [1, 1, 1], [3, 0, 1, 2]),
        ((0, 3, 1, 2), [1, 1, 1, 1], [0, 1, 2, 3]),
        ((0, 1, 3, 2), [1, 1, 1, 1], [0, 1, 2, 3]),
        ((0, 1, 2, 3, 1, 0), [1, 1, 1, 1, 2, 2], [2, 3, 0, 1]),
        ((0, 2, 3, 0, 1), [1, 1, 1, 2, 2], [2, 3, 0, 1]),
    ],
)
def test_one_who_was_passed_over_makes_up_the_turn_in_the_same_round(order, rounds, then):
    game = start(players=(*THREE, "Di"))
    for player in order:
        game = after(game, named(player), "22346")
    assert [line.standing.round.number for line in game.position.lines] == rounds
    assert owners(banked(game, 0, 0, 0, 0))[len(order) :] == then


@pytest.mark.parametrize(("rules", "points"), [({"rounds": 1}, 100), ({"ending": "finish_round"}, 10_000)])
def test_the_last_round_waits_for_one_who_was_passed_over(rules, points):
    game = banked(after(banked(start(players=THREE, **rules), 50), named(2)), points)
    assert game.position.to_play == [1]
    assert banked(game, points + 50).position.winner == 1


@pytest.mark.parametrize(("rounds", "then"), [(0, [1, 2, 1]), (1, [1])])
def test_one_who_was_passed_over_and_is_due_next_does_not_throw_twice(rounds, then):
    game = banked(
        after(banked(start(players=THREE, rounds=rounds), 50), named(2), leaves(0)), 0, *[0] * len(then)
    )
    assert (owners(game)[2:], game.position.is_over) == (then, bool(rounds))


def test_a_game_that_is_ended_during_its_roll_off_takes_no_more_dice():
    ended = after(new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True), "end_game")
    assert not is_rolling_off(ended.position)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([joins("ann")], "Two players are called Ann"),
        ([joins(f"P{number}") for number in range(8)], "at most 10 players"),
        ([leaves(1), leaves(1)], "Bo has already left"),
        ([{"type": "reorder", "seats": [0, 1, 1]}], "every player once"),
        ([{"type": "rename", "player": 3, "name": "Di"}], "no player number 3"),
        (["11111", {"type": "reorder", "seats": [0, 2, 1]}], "stay as they are in the final round"),
        (["end_game", joins("Di")], "Change the players for the rematch"),
    ],
)
def test_refusals_name_their_cause(moves, cause):
    game = after(start(players=THREE, ending="last_turn"), *moves[:-1])
    with pytest.raises(Refused, match=cause):
        after(game, moves[-1])


@pytest.mark.parametrize(
    ("moves", "note", "sheet"),
    [
        ([], "Ann left.", []),
        (["12346"], "Ann left without the 100 at stake.", [0]),  # which is short of the opening score
    ],
)
def test_a_leaver_s_turn_stays_on_the_sheet_only_if_it_has_a_throw(moves, note, sheet):
    game = after(start(FIVE_THOUSAND, THREE), *moves, leaves(0))
    assert (game.last.note, owners(game), game.position.current) == (note, sheet, 1)


def test_one_who_was_away_when_the_round_passed_their_seat_has_no_turn_to_make_up():
    game = banked(after(start(players=(*THREE, "Di"), rounds=1), leaves(1)), 50, 0)
    assert banked(after(game, joins("Bo")), 0).position.winner == 0
