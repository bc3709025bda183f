import pytest

from scorer import FIVE_THOUSAND, Illegal
from scorer.errors import DoesNotFit
from scorer.reports.narration import consequences
from tests.support.playing import after, banked, fix, owners, saw, start, totals

THREE = ("Ann", "Bo", "Cy")


@pytest.mark.parametrize(
    ("moves", "correction", "total", "note"),
    [
        (["11234", "bank"], fix(0, 0, "11134"), 1000, "a hold that the bank implied is inferred again"),
        (["11234", "hold 11", "bank"], fix(0, 0, "11134"), 200, "a person's hold stays while it is legal"),
        (["11234", "hold 11", "523", "bank"], fix(0, 0, "15234"), 200, "or becomes the best that fits"),
        (["11234", "bank"], fix(0, 0, "22346"), 0, "a bank becomes a zonk"),
        (["22346", "12346"], fix(0, 0, "22246"), 200, "a zonk is banked once somebody has thrown since"),
        (["11234", "523", "bank"], fix(0, 0, "22346", end_turn=True), 0, "ending the turn at the new zonk"),
        (["11234", "523", "bank"], fix(0, 0, "22346", points=650), 650, "typing its total instead"),
        (["11524", "12", "bank"], fix(0, 1, "123"), 300, "a missed die changes the hold that was implied"),
    ],
)
def test_correcting_a_throw(moves, correction, total, note):
    game = after(start(), *moves)
    corrected = after(game, correction)
    assert totals(corrected)[0] == total, note
    assert after(corrected, "undo").position == game.position


@pytest.mark.parametrize(("dice", "cause"), [("22346", "is a zonk"), ("12346", "leaves the 3 dice")])
def test_a_correction_that_does_not_fit_offers_both_ways_out(dice, cause):
    with pytest.raises(DoesNotFit, match=f"{cause}.*End the turn there, or type its total"):
        after(start(), "11234", "523", "bank", fix(0, 0, dice))


def test_a_correction_cannot_conjure_dice():
    game = after(start(), "11234", "hold 11", "523")
    for correction in (
        fix(0, 0, "111111"),
        fix(0, 1, "1111"),
        fix(0, 2, "1"),
        fix(1, 0, "11111"),
        fix(-1, 0, "11111"),
    ):
        with pytest.raises(Illegal):
            after(game, correction)


def test_a_zonk_corrected_at_once_gives_the_turn_back():
    position = after(start(), "11234", "234", fix(0, 1, "134")).position
    assert (position.current, position.stake, position.pending.dice) == (0, 200, (1, 3, 4))


def test_five_ones_by_correction_win_and_unwin():
    won = after(start(), "11112", fix(0, 0, "11111"))
    assert won.position.winner == 0
    assert after(won, fix(0, 0, "11112")).position.pending.dice == (1, 1, 1, 1, 2)


def test_turns_that_no_longer_count_stay_on_the_sheet():
    game = banked(start(FIVE_THOUSAND), 400, 400, 100, 100)
    lowered = after(game, {"type": "correct_turn", "turn": 0, "points": 300})
    assert totals(lowered) == [0, 500]
    assert [bool(line.void) for line in lowered.position.lines] == [True, False, True, False]
    ended = after(game, "12346", {"type": "correct_turn", "turn": 0, "points": 5000})
    assert (ended.position.winner, totals(ended), len(ended.position.turns)) == (0, [5000, 400], 5)
    assert after(ended, "undo").position.pending


def test_a_finished_game_reopens_and_the_preview_says_so():
    won = banked(start(), 10000)
    reopened = after(won, {"type": "correct_turn", "turn": 0, "points": 900})
    assert consequences(won.position, reopened.position) == [
        "Ann's total goes from 10,000 to 900.",
        "Ann's hit count goes from 10 to 0.",
        "The game is open again.",
        "It is Bo's turn.",
    ]


def test_inserting_and_discarding_throws():
    game = after(start(), "11234", "bank")
    longer = after(game, {"type": "insert_roll", "turn": 0, "roll": 1, "dice": [5, 2, 3]})
    assert totals(longer) == [250, 0]
    assert totals(after(longer, {"type": "discard_roll", "turn": 0, "roll": 1})) == [200, 0]
    assert (
        after(start(), "22346", {"type": "discard_roll", "turn": 0, "roll": 0}).position == start().position
    )


@pytest.mark.parametrize(("shift", "players"), [(True, [0, 1, 2, 0]), (False, [0, 1, 1, 2])])
def test_splitting_a_missed_bank(shift, players):
    game = after(start(players=THREE), "22255", "12346", "bank", "52346", "bank", "22346")
    split = after(game, {"type": "split_turn", "turn": 0, "roll": 1, "shift": shift})
    assert owners(split) == players
    assert [line.points for line in split.position.lines] == [300, 100, 50, 0]
    merged = after(split, {"type": "merge_turns", "turn": 0, "shift": shift})
    assert (owners(merged), totals(merged)) == (owners(game), totals(game))


def test_giving_inserting_and_deleting_turns():
    game = after(start(players=THREE), "12346", "bank", "52346", "bank", "22234", "bank")
    assert owners(after(game, {"type": "give_turn", "turn": 1, "player": 2, "shift": True})) == [0, 2, 0]
    assert owners(after(game, {"type": "delete_turn", "turn": 1, "shift": True})) == [0, 1]
    inserted = after(game, {"type": "insert_turn", "turn": 1, "player": 1, "points": 500, "shift": True})
    assert totals(inserted) == [300, 500, 50]


def test_its_bos_turn_takes_the_throw_along_and_stops_a_later_shift():
    game = after(start(players=THREE), "22346", "12346", {"type": "set_current", "player": 2}, "bank")
    assert totals(game) == [0, 0, 100]
    assert owners(after(game, {"type": "give_turn", "turn": 0, "player": 2, "shift": True})) == [2, 2]


def test_a_correction_cannot_make_a_bank_that_play_would_refuse():
    game = after(start(throw_after_clear=True), "44412", "bank")
    at_once = after(game, fix(0, 0, "44411")).position
    assert (at_once.current, at_once.why_no_bank) == (0, "By these rules a clear must be thrown on.")
    assert totals(after(game, "22346", fix(0, 0, "44411"))) == [500, 0]
    short = after(start(FIVE_THOUSAND), "44426", "bank", fix(0, 0, "33326")).position
    assert (short.current, short.bankable) == (0, 300)


def total(points):
    return {"type": "score_turn", "points": points}


@pytest.mark.parametrize("points", [0, 1500])
@pytest.mark.parametrize("since", [[], ["12346", "bank"]])
@pytest.mark.parametrize(
    "repair",
    [
        fix(0, 0, "11123"),
        fix(0, 0, "22346"),
        fix(0, 0, "11123", end_turn=True),
        {"type": "insert_roll", "turn": 0, "roll": 1, "dice": [1, 5]},
        {"type": "insert_roll", "turn": 0, "roll": 0, "dice": [2, 2, 2, 5, 5]},
        {"type": "discard_roll", "turn": 0, "roll": 0},
    ],
)
def test_a_tapped_zonk_and_a_typed_total_outlast_a_change_to_the_throws(points, since, repair):
    game = after(start(), "11124", total(points), *since)
    repaired = after(game, repair)
    assert repaired.position.turns[0].throws != game.position.turns[0].throws
    assert (totals(repaired), repaired.position.current) == (totals(game), game.position.current)
    assert "stands, as it was entered" in " ".join(consequences(game.position, repaired.position))


@pytest.mark.parametrize("points", [0, 1500])
def test_they_stay_with_the_last_throw_through_a_split_and_a_merge(points):
    game = after(start(), "22255", "12346", total(points))
    split = after(game, {"type": "split_turn", "turn": 0, "roll": 1})
    assert (totals(split), split.position.current) == ([300, points], 0)
    merged = after(split, {"type": "merge_turns", "turn": 0})
    assert (totals(merged), merged.position.current) == ([points, 0], 1)
    assert "dropped" not in " ".join(consequences(split.position, merged.position))


def test_a_merge_neither_drops_a_typed_total_nor_joins_throws_that_cannot_meet():
    merge = {"type": "merge_turns", "turn": 0}
    with pytest.raises(Illegal, match="entered as 1,500, and that stands"):
        after(start(), "22255", total(1500), "12346", "bank", merge)
    with pytest.raises(DoesNotFit):
        after(start(), "11234", "bank", "12346", total(0), merge)


def test_a_stray_die_does_not_take_a_throw_from_under_a_typed_total():
    game = after(saw(saw(start(), "11234"), "125", at=1003.0), total(650))
    assert game.position.turns[0].throws[0].held_by == "guess"
    assert saw(game, "2|125", at=1006.0).position.turns[0] == game.position.turns[0]


def test_striking_out_a_turn_says_that_its_typed_total_goes():
    game = after(start(), "11234", total(650))
    struck = after(game, {"type": "delete_turn", "turn": 0})
    assert "Ann's typed total of 650 is dropped." in consequences(game.position, struck.position)


@pytest.mark.parametrize(("moves", "held_by"), [(["hold 11", "bank"], "person"), (["bank"], "rules")])
def test_a_hold_that_outlasts_a_correction_is_still_its_makers(moves, held_by):
    throw = after(start(), "11234", *moves, fix(0, 0, "11236")).position.turns[0].throws[0]
    assert (throw.hold, throw.held_by) == ((1, 1), held_by)


def test_the_final_round_is_mentioned_only_by_a_correction_that_changes_it():
    game = after(start(players=THREE, target=1000, ending="last_turn"), "11123", "bank", "12346", "bank")
    said = (
        " ".join(consequences(game.position, after(game, correction).position))
        for correction in (fix(0, 0, "11153"), fix(1, 0, "11346"))
    )
    assert ["final round, with 1,050 to beat" in next(said), "final round" in next(said)] == [True, False]


@pytest.mark.parametrize(
    ("moves", "dice", "hold", "held_by"),
    [
        pytest.param(["15234", "hold 5", "1234"], "15236", (5,), "person", id="a person's lesser hold stays"),
        pytest.param(["52346", "1234"], "15236", (1,), "rules", id="an implied one is the best again"),
        pytest.param(
            ["11234", "hold 11", "123"], "15236", (1, 5), "rules", id="no guess takes a tap's place"
        ),
    ],
)
def test_the_hold_before_a_later_throw(moves, dice, hold, held_by):
    throw = after(start(), *moves, fix(0, 0, dice)).position.turns[0].throws[0]
    assert (throw.hold, throw.held_by) == (hold, held_by)


def test_a_corrected_throw_of_the_turn_in_play_keeps_its_tapped_hold():
    assert after(start(), "15234", "hold 5", fix(0, 0, "15236")).position.stake == 50


def test_a_bank_of_exactly_the_opening_score_outlasts_a_correction():
    assert totals(after(start(FIVE_THOUSAND), "44426", "bank", fix(0, 0, "33356"))) == [350, 0]


def test_ending_the_latest_turn_at_a_corrected_throw_banks_it_even_if_it_is_short():
    game = after(start(FIVE_THOUSAND), "44426", "15", "bank", fix(0, 0, "12346", end_turn=True))
    assert (totals(game), game.position.current) == ([0, 0], 1)


def test_ending_a_turn_at_a_corrected_throw_banks_it_however_it_had_ended():
    game = after(start(), "11234", "234", fix(0, 0, "12346", end_turn=True))
    assert (totals(game), game.position.current) == ([100, 0], 1)
    passed = after(start(), "11234", "523", "end_game", fix(0, 0, "12346", end_turn=True))
    assert totals(passed) == [100, 0]


def test_a_zonk_that_was_banked_for_its_player_is_given_back_once_nobody_has_thrown_since():
    game = after(start(), "22346", "22346", fix(0, 0, "12346"), {"type": "delete_turn", "turn": 1})
    assert totals(game) == [100, 0]
    assert after(game, fix(0, 0, "11346")).position.current == 0


def test_a_turn_that_is_given_back_takes_the_place_of_one_that_was_only_named():
    game = after(start(players=THREE), "22346", {"type": "set_current", "player": 2}, fix(0, 0, "12346"))
    assert (owners(game), game.position.bankable) == ([0], 100)


def test_striking_out_the_only_throw_of_a_named_turn_leaves_its_player_on_turn():
    game = after(start(players=THREE), {"type": "set_current", "player": 2}, "12346")
    assert after(game, {"type": "discard_roll", "turn": 0, "roll": 0}).position.current == 2


@pytest.mark.parametrize(
    ("roll", "dice", "cause"),
    [(2, [1], "no place for a throw number 2"), (-1, [1], "no place"), (1, [1] * 6, "played with 5")],
)
def test_a_missed_throw_must_have_a_place_and_no_more_dice_than_the_game(roll, dice, cause):
    with pytest.raises(Illegal, match=cause):
        after(start(), "11234", total(200), {"type": "insert_roll", "turn": 0, "roll": roll, "dice": dice})


def test_a_legal_hold_stays_under_a_typed_total():
    game = after(start(), "11234", "hold 11", "523", total(650), fix(0, 1, "123"))
    assert game.position.turns[0].throws[0].hold == (1, 1)


def test_an_earlier_turn_whose_tapped_hold_may_not_be_banked_takes_the_best_that_may():
    game = after(start(throw_after_clear=True), "11534", "152", "hold 15", "bank", "22346")
    assert totals(after(game, fix(0, 1, "15"))) == [350, 0]


def test_a_first_throw_keeps_its_number_of_dice_under_a_typed_total_too():
    with pytest.raises(Illegal, match="was of 5 dice, not 3"):
        after(start(), "11234", "bank", {"type": "correct_turn", "turn": 0, "points": 650}, fix(0, 0, "123"))


def test_a_guessed_bank_is_not_taken_back_from_one_who_has_left():
    game = after(saw(start(players=THREE), "11234", "12346"), {"type": "leave", "player": 0})
    game = after(game, {"type": "discard_roll", "turn": 1, "roll": 0})
    assert (totals(game), game.position.current) == ([200, 0, 0], 1)
