import pytest

from scorer import FIVE_THOUSAND
from scorer.game.game import new_game
from scorer.referee.queue import question
from tests.support.playing import after, banked, saw, start, totals


def answer(choice, **more):
    return {"type": "answer", "choice": choice, **more}


def asked(game):
    return question(game.position).text


@pytest.mark.parametrize(
    ("sights", "current", "stake", "scores", "note"),
    [
        (["11524", "256|15"], 0, 150, [0, 0], "the dice seen aside were held"),
        (["11524", "256"], 0, 200, [0, 0], "out of view, the best hold of that many"),
        (["11524", "256|11", "12|115"], 0, 250, [0, 0], "dice held earlier are not held again"),
        (["22255", "12346"], 0, 300, [0, 0], "a clear"),
        (["11524", "12346"], 1, 0, [250, 0], "a bank, and the next player's throw"),
        (["22346", "12346"], 1, 0, [0, 0], "a zonk"),
        (["22346", "1|2234", "55"], 1, 0, [0, 0], "fiddling between turns"),
        (["2346", "1|2346"], 0, 0, [0, 0], "a fallen die completes the first throw"),
        (["11524", "2346", "1|2346"], 1, 0, [250, 0], "a fallen die shows that it was no hold, and no zonk"),
        (["11524", "34", "1|34"], 0, 200, [0, 0], "a fallen die in mid-turn"),
    ],
)
def test_what_is_inferred(sights, current, stake, scores, note):
    game = saw(start(), *sights)
    position = game.position
    assert (position.current, position.stake, totals(game), position.waiting) == (
        current,
        stake,
        scores,
        (),
    ), note


def test_a_guess_is_marked_and_one_tap_takes_back_all_that_was_inferred():
    before = saw(start(), "11524")
    assert "held 1-1 (a guess)" in saw(before, "256").last.note
    banked_by_camera = saw(before, "12346")
    for tap in ("undo", {"type": "discard_roll", "turn": 1, "roll": 0}):
        assert after(banked_by_camera, tap).position == before.position


def test_a_missing_die_is_asked_about_and_no_later_throw_is_lost():
    game = saw(start(), "1246", "125", "22346")
    assert "4 of 5" in asked(game)
    game = after(game, answer("throw", dice=[1, 1, 2, 4, 6]))
    assert (totals(game), game.position.current, game.position.waiting) == ([350, 0], 0, ())


def test_a_shortfall_is_a_question_where_held_dice_stay_in_view():
    game = saw(start(), "11524", "256|11", "11524", "34|11")
    assert "4 of 5" in asked(game)
    assert saw(game, "1|1134").position.pending.dice == (1, 3, 4)


def test_an_idle_die_does_not_silently_zonk_a_finished_turn():
    game = saw(start(), "11155", at=0)
    assert "would be a zonk, and lose Ann's 1,100" in asked(saw(game, "3", at=60))
    assert not saw(game, "3", at=5).position.waiting


def test_a_question_about_toying_lapses_when_play_goes_on():
    game = saw(start(), "11524", "3|1124")
    assert "no hold" in asked(game)
    assert after(game, answer("rethrow")).position.pending.dice == (1, 1, 2, 3, 4)
    assert totals(saw(game, "12346")) == [250, 0]


def test_a_cocked_die_is_thrown_again():
    game = saw(start(), "11524", doubt="A die is cocked.", cocked=True)
    assert "cocked" in asked(game)
    assert saw(game, "1|1125").position.pending.dice == (1, 1, 1, 2, 5)


def test_a_forbidden_bank_is_asked_about():
    game = saw(start(FIVE_THOUSAND), "12346", "55523")
    assert "could not bank" in asked(game)
    game = after(game, answer("pass"))
    assert (totals(game), game.position.current, game.position.bankable) == ([0, 0], 1, 500)


def test_a_winning_bank_waits_for_a_tap():
    game = saw(banked(start(), 9900, 0), "12346", "22346")
    assert game.position.winner is None
    game = after(game, "bank")
    assert (game.position.winner, game.position.waiting) == (0, ())


def test_a_move_by_hand_and_by_camera_counts_once():
    for dice in ("11155", "22346"):
        for game in (saw(after(start(), dice, now=999), dice), after(saw(start(), dice), dice, now=1001)):
            assert [len(turn.throws) for turn in game.position.turns] == [1]
    assert totals(saw(after(saw(start(), "11524"), "bank"), "12346")) == [250, 0]
    assert saw(after(saw(start(), "11524"), "hold 15"), "256").position.stake == 150
    assert not after(saw(start(), "1246"), "11246").position.waiting


def test_the_same_values_thrown_twice_are_two_throws():
    assert len(saw(start(), "22346", "22346").position.turns) == 2


def test_the_roll_off_by_camera_and_skipped_by_just_playing():
    game = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    assert saw(game, "2", "5|2").position.current == 1
    assert saw(game, "12346").position.pending


@pytest.mark.parametrize(
    ("sight", "reason"),
    [
        ("2346|15", "does not add up"),
        ("234|1", "I see 4 of 5 dice"),
        ("1|2345", "lies aside, which is no hold"),
    ],
)
def test_a_count_that_does_not_add_up_is_never_scored_silently(sight, reason):
    game = saw(start(), "12345", sight)
    assert (reason in asked(game), game.position.pending.dice) == (True, (1, 2, 3, 4, 5))


def test_for_missing_dice_adding_them_is_the_likeliest_answer():
    assert [question(saw(start(), sight).position).missing for sight in ("1246", "234")] == [1, 2]


def test_a_spare_die_that_lay_there_all_turn_is_not_counted():
    assert saw(start(), "11524|6", "256|116").position.stake == 200


def test_the_rules_settle_which_die_was_held_when_the_camera_cannot():
    game = saw(saw(start(), "12346"), "12355", odds=8, die_odds=(1, 7, 7, 7, 7), arm=None)
    assert "I cannot tell" in asked(game)
    game = saw(saw(start(FIVE_THOUSAND), "12346"), "12355", odds=8, die_odds=(0.5, 7, 7, 7, 7))
    assert (game.position.stake, game.position.pending.dice) == (100, (2, 3, 5, 5))


def test_dice_that_were_probably_only_moved_are_ignored_or_asked_about():
    before = saw(start(), "11524")
    assert saw(before, "256|11", odds=-5, die_odds=(5, 5, 5, -9, -9)).version == before.version
    assert "whether this was thrown" in asked(saw(before, "256|11", odds=-2, die_odds=(5, 5, 5, -9, -9)))


def test_dice_that_changed_during_a_gap_are_asked_about_unless_they_were_typed():
    assert "could not see" in asked(saw(start(), "22346", after_gap=True))
    assert not saw(after(start(), "11524", "256"), "11256", after_gap=True).position.waiting


ARMS = {"Ann": 0.0, "Bo": 2.1, "Cy": -2.1}


def threw(game, *throws):
    for name, _, sight in (throw.partition(" ") for throw in throws):
        game = saw(game, sight, arm=ARMS[name])
    return game


def a_round():
    return threw(start(players=tuple(ARMS)), "Ann 22346", "Bo 22346", "Cy 22346")


def test_a_throw_from_the_wrong_seat_is_asked_about():
    game = threw(a_round(), "Ann 12346", "Cy 52346")
    assert asked(game).startswith("Is it Cy's turn?")
    cy, bo = [reply for reply in question(game.position).answers if reply.choice == "bank"]
    assert [after(game, answer("bank", player=reply.player)).position.current for reply in (cy, bo)] == [2, 1]


def test_someone_who_changes_chairs_is_asked_about_once():
    game = after(threw(a_round(), "Cy 22346"), answer("throw"))
    assert not threw(game, "Bo 22346", "Cy 22346", "Cy 22346").position.waiting


def test_arms_seen_from_another_view_say_nothing():
    assert not saw(a_round(), "22346", arm=ARMS["Cy"], view=77).position.waiting


def test_somebody_elses_toying_is_not_the_next_throw():
    before = threw(a_round(), "Ann 11152")
    assert threw(before, "Bo 3|1115").position.turns == before.position.turns
    assert threw(before, "Ann 3|1115").position.current == 1
