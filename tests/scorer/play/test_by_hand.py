"""Holding die by die, a turn as its total, ending a game early, and rematches."""

from itertools import combinations_with_replacement

import pytest

from scorer import FARKLE, FIVE_THOUSAND, WIMPOUT, ZILCH, ZONK, Illegal, Malformed
from scorer.game.game import new_game, rematch
from scorer.game.holding import held_places
from scorer.reports.figures import player_figures
from tests.support.playing import after, banked, fix, saw, start, thrown, totals


def tapped(game, *places):
    for place in places:
        held = place in held_places(game.position.throws[-1])
        game = after(game, {"type": "hold_die", "place": place, "held": not held})
    return game


def total(points):
    return {"type": "score_turn", "points": points}


@pytest.mark.parametrize(
    ("rules", "dice", "taps", "held", "stake"),
    [
        (ZONK, "11235", [1], {1}, 100),
        (ZONK, "11235", [1, 4, 0], {0, 1, 4}, 250),
        (ZONK, "11235", [0, 1, 0], {1}, 100),
        (ZONK, "12222", [4], {1, 2, 4}, 200),
        (ZONK, "12222", [0, 1, 2], {0}, 100),
        (ZONK, "11235", [4, 4], set(), 0),
        (FIVE_THOUSAND, "12345", [2], {0, 1, 2, 3, 4}, 1500),
        (FIVE_THOUSAND, "12345", [2, 2], {0, 4}, 150),
        (WIMPOUT, "01234", [1], {1}, 10),
        (WIMPOUT, "01234", [0], {0, 1}, 20),
    ],
)
def test_tapping_dice(rules, dice, taps, held, stake):
    position = tapped(after(start(rules), dice), *taps).position
    assert (held_places(position.throws[-1]), position.stake) == (held, stake)


@pytest.mark.parametrize("rules", [ZONK, FIVE_THOUSAND, FARKLE, ZILCH, WIMPOUT], ids=lambda rules: rules.name)
def test_every_legal_hold_can_be_reached_by_tapping(rules):
    for dice in combinations_with_replacement("123456", rules.dice):
        game = after(start(rules, target=10**6), "".join(dice))
        for option in game.position.holds:
            held = game
            for value in option.dice:
                throw = held.position.throws[-1]
                if throw.hold.count(value) < option.dice.count(value):
                    free = (
                        p for p, die in enumerate(throw.dice) if die == value and p not in held_places(throw)
                    )
                    held = tapped(held, next(free))
            assert held.position.throws[-1].hold == option.dice, dice


def test_a_die_that_does_not_score_cannot_be_held():
    with pytest.raises(Illegal, match="The 2 does not score"):
        tapped(after(start(), "11235"), 2)


def test_letting_go_is_told_and_frees_the_next_throw():
    game = tapped(after(start(), "11235"), 0, 0)
    assert game.last.note == "Ann let go of 1."
    assert after(game, "15").position.stake == 250


def test_a_turn_as_its_total():
    game = after(start(), total(600), "11234", total(0), "12346", total(1050))
    assert (totals(game), game.hits_owed(0), game.position.current) == ([1650, 0], 1, 1)
    assert [turn.end for turn in game.position.turns] == ["bank", "zonk", "bank"]
    assert player_figures(game.position)[1].biggest_loss == 200


def test_a_total_obeys_the_rules():
    with pytest.raises(Illegal, match="300 is short of the 350 needed to get on the board"):
        after(start(FIVE_THOUSAND), total(300))
    with pytest.raises(Malformed, match="from 0 to"):
        after(start(), total(-50))
    assert after(saw(start(), "11234?5"), total(0)).position.turns[0].end == "zonk"
    assert totals(after(start(ZILCH, ["Ann"]), *[total(0)] * 3)) == [-500]
    assert after(start(), total(10_000)).position.winner == 0


@pytest.mark.parametrize(
    ("banks", "winner"), [((50,), 0), ((300, 500), 1), ((300, 500, 200), 1), ((500, 500), 0)]
)
def test_ending_the_game_crowns_the_highest_total_and_of_equals_the_first(banks, winner):
    before = after(banked(start(), *banks), "11112")
    ended = after(before, "end_game")
    assert (ended.position.winner, ended.position.phase, totals(ended)) == (winner, "over", totals(before))
    assert ended.hits.reign_left(ended.position, 60) == 29 * 60
    assert after(ended, "undo").position == before.position
    with pytest.raises(Illegal, match="game is over"):
        after(ended, "end_game")


def test_an_ended_game_stays_ended_and_follows_its_corrections():
    game = after(start(), "12346", "bank", "22346", "end_game", fix(1, 0, "11234"))
    assert (totals(game), game.position.winner) == ([100, 200], 1)


def test_ending_a_final_round_a_roll_off_and_an_open_question():
    assert after(banked(start(FIVE_THOUSAND), 5000), "end_game").position.winner == 0
    assert after(new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True), "end_game").position.phase == "over"
    assert after(saw(start(), "11234?5"), "end_game").position.is_over


def test_a_rematch_starts_with_anybody_and_keeps_neighbours_and_numbers():
    game = start(FIVE_THOUSAND, ["Ann", "Bo", "Cy", "Di"])
    over = after(game, {"type": "leave", "player": 0}, "end_game")
    again = rematch(over, starter=2).position
    assert [again.name(player) for player in again.to_play] == ["Cy", "Di", "Bo"]
    assert ([player.name for player in again.roster.players], again.roster.roll_off) == (
        ["Bo", "Cy", "Di"],
        None,
    )
    assert rematch(over).position.roster.roll_off == ()
    with pytest.raises(Illegal, match="Ann has left"):
        rematch(over, starter=0)


def test_a_die_that_cannot_join_the_hold_begins_another():
    position = tapped(after(start(WIMPOUT), "04466"), 3, 1).position
    assert (held_places(position.throws[-1]), position.stake) == ({0, 1, 2}, 40)


def test_holding_a_die_that_is_held_already_changes_nothing():
    game = tapped(after(start(), "11235"), 0)
    assert after(game, {"type": "hold_die", "place": 0}) is game


def test_a_tapped_die_is_still_held_when_its_throw_turns_out_to_have_had_fewer_dice():
    game = after(tapped(after(start(), "11234", "2345"), 3), fix(0, 1, "235"))
    assert held_places(game.position.throws[-1]) == {2}


def test_ending_the_game_leaves_the_last_throws_on_the_sheet_and_no_correction_banks_them():
    game = after(banked(start(), 50), "11234", "end_game")
    assert thrown(game) == ["11234"]
    assert totals(after(game, fix(1, 0, "11123"))) == [50, 0]
