import pytest

from scorer import FARKLE, FIVE_THOUSAND, WIMPOUT, Illegal, Malformed
from scorer.game import rule_changes
from scorer.game.game import rematch
from tests.support.playing import adjust, after, banked, fix, new_rules, piggybacking, saw, start, totals

THREE = ("Ann", "Bo", "Cy")


def test_a_new_target_counts_from_the_next_turn_and_can_be_undone():
    before = banked(start(), 3000)
    game = after(before, new_rules(target="5,000"))
    assert game.last.note == "New rules from turn 2. Target: 5,000 (was 10,000)."
    assert banked(game, 5000).position.winner == 1
    assert after(game, "undo").position == before.position
    assert rematch(game).position.rules.target == 5000


def test_a_turn_that_has_begun_is_finished_by_the_old_rules():
    game = after(start(), "52346", new_rules(minimum_bank=300, zonk_penalty=50))
    assert (game.position.rules.minimum_bank, game.position.latest_rules.minimum_bank) == (0, 300)
    assert totals(after(game, "2346")) == [0, 0]
    game = after(game, "bank")
    assert (totals(game), totals(after(game, "22346"))) == ([50, 0], [50, -50])
    assert after(game, "52346").position.why_no_bank


def test_a_correction_uses_the_rules_of_its_time():
    game = after(start(), "11234", "bank", "11234", "bank", new_rules(minimum_bank=300, zonk_penalty=50))
    game = after(game, "11123", "bank", "11123", "bank", "12346")
    assert totals(after(game, fix(0, 0, "52346"), fix(1, 0, "22346"))) == [1050, 1000]
    assert totals(after(game, fix(2, 0, "52346"), fix(3, 0, "22346"))) == [200, 150]


def test_a_change_keeps_its_place_as_turns_come_and_go():
    game = banked(after(banked(start(), 0, 0), new_rules(zonk_penalty=50)), 0)
    assert totals(after(game, {"type": "delete_turn", "turn": 0})) == [-50, 0]
    assert totals(after(game, {"type": "insert_turn", "turn": 1, "player": 1, "points": 0})) == [-50, 0]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"target": 3000}, Illegal, "Ann has 3,000 already"),
        ({"target": 0}, Malformed, "can be 0 only in a game of so many"),
        ({"rounds": 1}, Illegal, "next turn is in round 2"),
        ({"dice": 6}, Illegal, r"\(dice\) cannot change during a game"),
        ({"target": 5000, "one": 150}, Illegal, r"\(one\) cannot change"),
        ({"targte": 5000}, Malformed, "Did you mean target"),
        ({"piggyback": "maybe"}, Malformed, "true or false"),
        ({"zonk_penalty": [50]}, Malformed, "a whole number"),
        ({"target": 10_000, "dice": 5}, Illegal, "the rules already"),
        ({}, Illegal, "the rules already"),
    ],
)
def test_refusals_name_their_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        after(banked(start(), 3000, 100), new_rules(**options))


def test_nothing_changes_after_the_end():
    with pytest.raises(Illegal, match="game is over"):
        after(banked(start(), 10_000), new_rules(target=20_000))


def test_a_setting_without_effect_is_warned_of():
    assert "no effect: piggybacking is off" in after(start(), new_rules(piggyback_penalty=100)).last.note


def test_a_higher_target_calls_the_final_round_off_and_nothing_else_changes_its_ending():
    final = banked(start(FIVE_THOUSAND, THREE), 5000, 400)
    with pytest.raises(Illegal, match="final round has begun"):
        after(final, new_rules(ending="at_once"))
    game = after(final, new_rules(target=8000))
    assert game.last.note.endswith("The final round is off.")
    assert banked(game, 0, 0, 0).position.phase == "playing"
    assert banked(game, 0, 3000, 0, 0).position.winner == 0


def test_this_can_be_made_the_last_round_and_a_last_round_can_be_put_off():
    last = after(banked(start(players=THREE), 100, 200, 300, 900), new_rules(rounds=2))
    assert (last.position.to_play, banked(last, 0, 0).position.winner) == ([1, 2], 0)
    longer = banked(after(banked(last, 0), new_rules(rounds=3)), 0)
    assert (longer.position.current, banked(longer, 0, 0, 2000).position.winner) == (0, 2)


def test_a_correction_that_moves_a_change_past_its_last_round_ends_the_game_a_round_later():
    game = after(banked(start(), 100), new_rules(rounds=1))
    game = after(game, {"type": "insert_turn", "turn": 0, "player": 1, "points": 50})
    assert (game.position.round_number, banked(game, 0, 0).position.winner) == (2, 0)


def test_a_new_opening_score_holds_for_those_who_have_scored_nothing():
    game = after(banked(start(players=THREE), 50, 0), adjust(2, 50), new_rules(opening=500))
    assert [score.opened for score in game.position.standing.scores] == [True, False, True]
    assert after(game, new_rules(opening=0)).position.standing.scores[1].opened


def test_hits_that_are_switched_on_count_only_from_then():
    game = after(banked(start(FIVE_THOUSAND), 2900, 0), new_rules(hits="on", hit_unit="sip"))
    assert (game.hits_owed(0), game.position.roster.hit_unit) == (0, "sip")
    game = banked(game, 100)
    assert (game.hits_owed(0), after(game, new_rules(hits="off")).hits_owed(0)) == (1, 0)
    assert banked(after(game, new_rules(hit_every=500)), 0, 500).hits_owed(0) == 2


def test_zonks_from_before_a_penalty_for_three_do_not_count_towards_it():
    game = after(banked(start(players=["Ann"]), 0, 0), new_rules(three_zonks=500))
    assert (totals(banked(game, 0, 0)), totals(banked(game, 0, 0, 0))) == ([0], [-500])


def test_piggybacking_can_be_switched_on_for_the_bank_just_made_and_off_without_undoing_it():
    game = after(start(FARKLE, opening=0), "444123", "bank", new_rules(piggyback=True), "53", "bank")
    game = after(game, new_rules(piggyback=False))
    assert (totals(game), game.position.offer) == ([500, 550], None)


def test_the_camera_plays_by_the_new_rules_however_long_ago_they_came():
    game = saw(after(start(), "22346", new_rules(zonk_penalty=50)), *["23346", "22346"] * 8)
    assert totals(game) == [-400, -400]


def test_a_final_round_goes_on_under_other_new_rules_though_its_leader_is_below_the_target():
    game = banked(after(banked(start(FIVE_THOUSAND, THREE), 5000), adjust(0, -100)), 0)
    game = after(game, new_rules(minimum_bank=300))
    assert (game.position.to_beat, game.position.to_play) == (4900, [2])
    assert "final round" not in game.last.note


@pytest.mark.parametrize("options", [{"target": 8000}, {"rounds": 5}])
def test_a_final_round_that_a_correction_begins_before_a_change_still_ends(options):
    game = after(banked(start(FIVE_THOUSAND), 400), new_rules(**options))
    game = after(game, {"type": "correct_turn", "turn": 0, "points": 9000})
    assert banked(game, 0).position.winner == 0


def test_a_change_that_a_correction_puts_after_the_end_does_not_count():
    game = after(banked(start(), 400), new_rules(target=20_000))
    assert after(game, {"type": "correct_turn", "turn": 0, "points": 10_000}).position.winner == 0


def test_other_rules_can_be_changed_during_the_last_turn_of_the_last_round():
    game = after(banked(start(rounds=1), 100), "12346", new_rules(zonk_penalty=50))
    assert game.position.latest_rules.zonk_penalty == 50


def test_the_total_of_one_who_is_out_does_not_bind_the_target():
    game = after(banked(start(WIMPOUT, THREE), 400, 50, 50), "11111", new_rules(target=300))
    assert game.position.rules.target == 300


def test_a_take_over_that_was_tapped_has_begun_its_turn():
    game = after(piggybacking(), "444123", "bank", "take_over", new_rules(piggyback=False))
    assert totals(after(game, "53", "bank")) == [500, 550, 0]


def test_a_new_word_for_hits_counts_at_once_and_is_not_listed_as_a_change():
    game = after(start(), "12346", new_rules(hit_unit="sip"))
    assert (game.position.roster.hit_unit, game.position.roster.rule_changes) == ("sip", ())
    assert game.last.note == "New rules. A hit is called: sip (was hit)."


def test_none_is_made_beyond_the_limit(monkeypatch):
    monkeypatch.setattr(rule_changes, "MOST_RULE_CHANGES", 1)
    game = after(start(), new_rules(target=5000))
    with pytest.raises(Illegal, match="at most 1 times"):
        after(game, new_rules(target=6000))


def test_points_won_back_after_a_penalty_earn_no_second_hit_under_other_new_rules():
    game = after(banked(start(players=["Ann"], zonk_penalty=50), 1000, 0), new_rules(target=5000))
    assert banked(game, 100).hits_owed(0) == 1


def test_zonks_still_count_towards_three_when_their_penalty_only_changes():
    game = after(banked(start(players=["Ann"], three_zonks=500), 0, 0), new_rules(three_zonks=300))
    assert totals(banked(game, 0)) == [-300]
