"""Offers, take-overs and penalties, in play and through corrections."""

import pytest

from scorer import FARKLE, WIMPOUT, ZONK, Illegal, Malformed
from scorer.errors import Stale
from scorer.play.actions import about
from scorer.reports.narration import consequences
from tests.support.playing import adjust, after, banked, fix, piggybacking, saw, start, totals

ZONKED = {"type": "score_turn", "points": 0}


def offered(game):
    offer = game.position.offer
    return offer and (offer.points, offer.turn_state.dice)


def five_hundred(**options):
    """Ann has banked 500, and left two dice."""
    return after(piggybacking(**options), "444123", "bank")


@pytest.mark.parametrize("penalty", [0, 200])
def test_the_worked_example(penalty):
    game = banked(start(FARKLE, "ABC", piggyback=True, piggyback_penalty=penalty), 500, 500, 500)
    game = after(game, "444123", "bank")
    assert (totals(game), offered(game)) == ([1000, 500, 500], (500, 2))
    game = after(game, "53", "bank")
    assert (totals(game), offered(game)) == ([1000, 1050, 500], (550, 1))
    game = after(game, "4")
    assert (totals(game), offered(game), game.position.current) == ([1000, 1050, 500 - penalty], None, 0)


def test_a_tap_puts_the_offer_at_stake_and_its_player_must_throw():
    game = after(five_hundred(), "take_over")
    assert (game.position.stake, game.position.dice_to_throw, offered(game)) == (500, 2, None)
    assert game.last.note == "Bo took over 500."
    assert after(game, "53").last.note == "Bo threw 3-5."
    assert totals(after(game, "53", "bank")) == [500, 550, 0]
    assert after(game, "undo").position == five_hundred().position


def test_all_the_dice_decline():
    game = after(five_hundred(piggyback_penalty=200), "223346")
    assert (totals(game), game.position.lines[-1].taken_over) == ([500, 0, 0], 0)


@pytest.mark.parametrize(
    ("game", "moves", "cause"),
    [
        (five_hundred(piggyback=False), ["take_over"], "played without piggybacking"),
        (five_hundred(piggyback=False), ["53"], "Bo has 6 dice to throw, not 2"),
        (five_hundred(opening=500), ["take_over"], "Bo must be on the board"),
        (five_hundred(opening=500), ["53"], "Bo has 6 dice to throw, not 2"),
        (five_hundred(players=["Ann"]), ["take_over"], "another player's bank"),
        (piggybacking(), ["take_over"], "nothing to take over"),
        (five_hundred(), ["531"], "6 dice to throw, or 2 to take over, not 3"),
        (five_hundred(), ["take_over", "take_over"], "taken over already"),
        (five_hundred(), ["take_over", "bank"], "throw first"),
        (five_hundred(), ["take_over", "skip"], "must throw"),
        (five_hundred(), ["take_over", "123456"], "2 dice to throw, not 6"),
        (five_hundred(), ["123346", "take_over"], "has thrown already"),
    ],
)
def test_illegal_take_overs_name_their_cause(game, moves, cause):
    game = after(game, *moves[:-1])
    with pytest.raises(Illegal, match=cause):
        after(game, moves[-1])


@pytest.mark.parametrize(
    "moves",
    [
        ["444123", {"type": "score_turn", "points": 500}],
        ["444123", "hold 1444", {"type": "score_turn", "points": 500}],
        ["223346"],
        ["444123", "bank", "skip"],
    ],
)
def test_a_typed_total_a_zonk_and_a_skip_leave_no_offer(moves):
    assert offered(after(piggybacking(), *moves)) is None


def test_the_offer_is_of_the_dice_that_were_not_held():
    assert offered(after(piggybacking(), "444123", "hold 444", "bank")) == (400, 3)


def test_after_a_clear_a_throw_takes_over_unless_there_is_a_penalty():
    free, costly = (after(piggybacking(piggyback_penalty=n), "123456", "bank") for n in (0, 200))
    assert offered(free) == offered(costly) == (1500, 6)
    assert totals(after(free, "123346", "bank")) == [1500, 1600, 0]
    assert totals(after(costly, "123346", "bank")) == [1500, 100, 0]
    assert totals(after(costly, "take_over", "123346", "bank")) == [1500, 1600, 0]
    assert totals(after(costly, "take_over", "223346")) == [1500, -200, 0]


def test_a_tap_that_was_forgotten_after_a_clear_can_be_put_on_the_sheet():
    game = after(piggybacking(piggyback_penalty=200), "123456", "bank", "123346", "bank")
    taken = after(game, {"type": "correct_take_over", "turn": 1, "taken": True})
    assert totals(taken) == [1500, 1600, 0]
    assert totals(after(taken, {"type": "correct_take_over", "turn": 1, "taken": False})) == totals(game)
    with pytest.raises(Illegal, match="no offer that takes a tap"):
        after(game, {"type": "correct_take_over", "turn": 0, "taken": True})


@pytest.mark.parametrize(
    ("moves", "penalty"),
    [
        (["23"], 250),
        (["take_over", ZONKED], 250),
        (["53", "2"], 50),  # not on the first throw
        (["53", ZONKED], 50),
        (["223346"], 50),  # declined
    ],
)
def test_only_a_zonk_on_the_first_throw_costs_a_take_over_its_penalty(moves, penalty):
    assert totals(after(five_hundred(piggyback_penalty=200, zonk_penalty=50), *moves))[1] == -penalty


def test_a_penalty_for_every_zonk_adds_up_with_the_others_and_obeys_the_floor():
    assert totals(banked(start(players=["Ann"], zonk_penalty=50, three_zonks=500), 0, 0, 0, 0)) == [-700]
    assert totals(banked(start(players=["Ann"], zonk_penalty=150, floor_at_zero=True), 200, 0, 0)) == [0]
    floored = five_hundred(piggyback_penalty=200, zonk_penalty=50, floor_at_zero=True)
    assert totals(after(floored, adjust(1, 220), "23"))[1] == 0


@pytest.mark.parametrize("setting", ["zonk_penalty", "piggyback_penalty"])
def test_a_senseless_penalty_is_refused(setting):
    with pytest.raises(Malformed, match=f"{setting}.*from 0 to 100,000"):
        start(**{setting: -50})


def test_what_was_taken_over_counts_towards_the_minimum_and_the_hits():
    game = after(piggybacking(ZONK, minimum_bank=300), "11123", "bank", "53", "bank")
    assert (totals(game), game.hits_owed(1)) == ([1000, 1050, 0], 1)
    assert totals(after(game, fix(1, 0, "13"))) == [1000, 1100, 0]


def test_an_offer_stands_in_the_final_round():
    game = five_hundred(target=500)
    assert (game.position.to_beat, offered(game)) == (500, (500, 2))
    assert after(game, "53", "bank", "4").position.winner == 1


def test_a_held_triple_is_not_the_next_players_to_extend():
    assert totals(after(five_hundred(extend_triples=True), "43")) == [500, 0, 0]


def test_in_cosmic_wimpout_a_held_sun_stays_aside():
    game = after(piggybacking(WIMPOUT), "10234", "hold 01", "bank")
    assert offered(game) == (20, 3)
    with pytest.raises(Illegal, match="Sun is lying aside"):
        after(game, "024")
    assert totals(after(game, "524", "bank")) == [20, 25, 0]


def test_a_tap_for_an_offer_that_has_changed_since_is_stale():
    seen = five_hundred()
    with pytest.raises(Stale):
        after(after(seen, fix(0, 0, "444523")), {"type": "take_over", "about": about(seen, "take_over", {})})


def a_chain():
    return after(five_hundred(), "53", "bank", "1", "bank")


@pytest.mark.parametrize(
    ("correction", "scores"),
    [
        (fix(0, 0, "666123"), [700, 750, 850]),
        (fix(0, 0, "444223"), [400, 450, 550]),  # it left three dice, but two were thrown all the same
        (fix(0, 0, "223346"), [0, 50, 150]),
        ({"type": "correct_turn", "turn": 0, "points": 600}, [600, 650, 750]),
        (fix(1, 0, "13"), [500, 600, 700]),
        (fix(1, 0, "23"), [500, 0, 100]),
        (fix(1, 0, "123346"), [500, 100, 200]),  # four dice were missed, and it was no take-over
        ({"type": "delete_turn", "turn": 0}, [0, 50, 150]),
        ({"type": "merge_turns", "turn": 0, "shift": True}, [550, 650, 0]),
    ],
)
def test_a_correction_carries_through_the_turns_that_took_over(correction, scores):
    assert totals(a_chain()) == [500, 550, 650]
    corrected = after(a_chain(), correction)
    assert totals(corrected) == scores
    assert after(corrected, "undo").position == a_chain().position


def test_a_preview_names_the_take_overs_that_change():
    follows = consequences(a_chain().position, after(a_chain(), fix(0, 0, "666123")).position)
    assert follows[:2] == ["Bo takes over 700 in turn 2, not 500.", "Cy takes over 750 in turn 3, not 550."]


def test_all_the_dice_are_a_take_over_only_while_the_bank_before_is_a_clear():
    cleared = after(piggybacking(), "123456", "bank", "123346", "bank")
    assert totals(after(cleared, fix(0, 0, "123446"))) == [100, 100, 0]
    declined = after(piggybacking(), "123446", "bank", "123346", "bank")
    assert totals(after(declined, fix(0, 0, "123456"))) == totals(cleared) == [1500, 1600, 0]


def test_a_first_throw_that_is_corrected_to_the_offered_dice_becomes_a_take_over():
    assert after(five_hundred(), "123346", fix(1, 0, "13")).position.bankable == 600


def test_a_bank_that_was_forgotten_before_a_take_over():
    split = {"type": "split_turn", "turn": 0, "roll": 1, "shift": True}
    assert totals(after(piggybacking(), "444123", "53", "bank", split)) == [500, 550, 0]
    assert totals(after(piggybacking(), "444123", "532", "bank", split)) == [400, 450, 0]
    with pytest.raises(Illegal, match="could have taken over"):
        after(piggybacking(opening=500), "444123", "53", "bank", split)


def test_striking_out_a_throw_keeps_a_tap_but_not_what_the_throw_implied():
    discard = {"type": "discard_roll", "turn": 1, "roll": 0}
    assert offered(after(five_hundred(), "53", discard)) == (500, 2)
    assert after(five_hundred(), "take_over", "53", discard).position.stake == 500


def test_a_total_typed_after_throws_is_named_as_the_reason_for_no_offer():
    with pytest.raises(Illegal, match="with its dice entered"):
        after(piggybacking(), "444123", {"type": "score_turn", "points": 500}, "take_over")


def test_a_tap_takes_over_nothing_once_the_bank_s_total_is_typed():
    game = after(five_hundred(), "take_over", {"type": "correct_turn", "turn": 0, "points": 600})
    assert (game.position.stake, game.position.dice_to_throw) == (0, 6)


def test_a_tap_goes_if_its_throw_turns_out_to_be_of_all_the_dice():
    game = after(five_hundred(piggyback_penalty=100), "take_over", "53", fix(1, 0, "522346"))
    assert (game.position.bankable, game.position.turn.take_over) == (50, "")


def test_a_take_over_plays_on_after_its_bank_is_corrected_to_leave_other_dice():
    game = after(five_hundred(), "53", fix(0, 0, "444623"), "1", "bank")
    assert totals(game) == [400, 550, 0]


def test_a_short_first_throw_is_no_take_over_in_a_turn_that_declined():
    game = after(five_hundred(), "122346", "12346", ZONKED, {"type": "discard_roll", "turn": 1, "roll": 0})
    assert game.position.lines[1].taken_over == 0


def test_an_offer_of_all_the_dice_is_not_named_as_another_number_to_throw():
    with pytest.raises(Illegal, match="Bo has 6 dice to throw, not 2"):
        after(piggybacking(piggyback_penalty=100), "123456", "bank", "53")


@pytest.mark.parametrize(
    ("taken", "words"), [(True, "Turn 2 (Bo) was a take-over."), (False, "Turn 2 (Bo) was no take-over.")]
)
def test_a_correction_of_a_tap_is_told_and_is_not_made_twice(taken, words):
    game = after(
        piggybacking(piggyback_penalty=100), "123456", "bank", *["take_over"] * (not taken), "122346"
    )
    correction = {"type": "correct_take_over", "turn": 1, "taken": taken}
    assert after(game, correction).last.note == words
    with pytest.raises(Illegal, match="has it so already"):
        after(game, correction, correction)


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param(["444123", "bank", "53"], id="the throw shows it"),
        pytest.param(["123456", "bank", ZONKED], id="nothing was thrown"),
    ],
)
def test_no_tap_can_be_corrected_where_it_would_say_nothing(moves):
    game = after(piggybacking(piggyback_penalty=100), *moves)
    with pytest.raises(Illegal, match="no offer that takes a tap"):
        after(game, {"type": "correct_take_over", "turn": 1, "taken": False})


def test_only_a_first_throw_can_be_corrected_to_the_number_of_dice_on_offer():
    game = after(five_hundred(), "122346", "hold 1", "12346")
    with pytest.raises(Illegal, match="was of 5 dice, not 2"):
        after(game, fix(1, 1, "53"))


def test_a_take_over_outlasts_corrections_to_its_bank_and_then_to_its_own_dice():
    game = after(five_hundred(), "53", "bank", fix(0, 0, "444623"), fix(1, 0, "13"))
    assert totals(game) == [400, 500, 0]


def test_a_typed_take_over_stays_one_while_the_camera_weighs_the_throws_after_it():
    game = saw(after(five_hundred(), "53"), "1|5444", "122346")
    assert game.position.lines[1].taken_over == 500
