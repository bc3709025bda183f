import pytest

from scorer import FIVE_THOUSAND, ZONK, Illegal
from scorer.errors import Stale
from scorer.game.game import new_game
from scorer.game.roll_off import roll_off_of
from tests.support.playing import after, banked, start, totals

THREE = ("Ann", "Bo", "Cy")


def test_a_stake_grows_through_a_clear_and_is_lost_to_a_zonk():
    game = after(start(), "51124", "hold 11")
    assert game.position.stake == 200
    game = after(game, "222", "hold 222")
    assert (game.position.stake, game.position.dice_to_throw) == (400, 5)
    game = after(game, "56232", "hold 5")
    assert game.position.stake == 450
    game = after(game, "4332")
    assert (totals(game), game.position.current, game.hits_owed(0)) == ([0, 0], 1, 0)


def test_banking_takes_the_best_hold():
    game = after(start(), "11115", "bank")
    assert (totals(game), game.hits_owed(0)) == ([2550, 0], 2)


@pytest.mark.parametrize("rules", [ZONK, FIVE_THOUSAND])
def test_dice_held_earlier_never_join_later_dice(rules):
    assert after(start(rules), "11234", "hold 11", "134", "hold 1").position.stake == 300


@pytest.mark.parametrize("rules", [ZONK, FIVE_THOUSAND])
@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["33332", "hold 3333"], "fourth 3 does not score"),
        (["33332", "hold 33"], "do not score: 3-3"),
        (["12346", "hold 12"], "The 2 does not score"),
        (["12346", "hold 11"], "does not have 1-1"),
        (["hold 1"], "throw first"),
        (["bank"], "nothing to bank"),
        (["1234"], "5 dice to throw, not 4"),
        (["11552", "hold 1155", "12"], "has 1 die to throw, not 2"),
        (["12346", "hold 1", "11111"], "4 dice to throw, not 5"),
        (["12346", "11111"], "No hold of 1-2-3-4-6 leaves 5"),
        (["undo"], "nothing to undo"),
        (["12346", "undo", "12366", "redo"], "nothing to redo"),
    ],
)
def test_illegal_moves_name_their_cause(rules, moves, cause):
    game = after(start(rules), *moves[:-1])
    with pytest.raises(Illegal, match=cause):
        after(game, moves[-1])


def test_a_throw_implies_the_best_hold_that_leaves_that_many():
    assert after(start(), "11524", "125").position.stake == 200
    assert after(start(), "11155", "12346").position.stake == 1100


def test_the_opening_score():
    with pytest.raises(Illegal, match="300 is short of the 350"):
        after(start(FIVE_THOUSAND), "33324", "bank")
    game = after(start(FIVE_THOUSAND), "33354", "bank", "22346", "52346", "bank")
    assert totals(game) == [400, 0]


def test_having_opened_outlives_a_total_of_zero():
    game = banked(start(FIVE_THOUSAND, ["Ann"], three_zonks=350), 350, 0, 0, 0)
    assert totals(game) == [0]
    assert totals(after(game, "52346", "bank")) == [50]


def test_minimum_to_bank_and_forced_throw():
    with pytest.raises(Illegal, match="100 is short of the 300 needed to bank"):
        after(start(minimum_bank=300), "12346", "bank")
    cleared = after(start(throw_after_clear=True), "22255", "hold 22255")
    with pytest.raises(Illegal, match="clear must be thrown on"):
        after(cleared, "bank")
    assert totals(after(cleared, "12346", "bank")) == [400, 0]


def test_five_ones_bank_themselves_only_when_they_win():
    game = after(start(), "11111")
    assert (game.position.winner, totals(game)) == (0, [10000, 0])
    with pytest.raises(Illegal, match="over: Ann has won"):
        after(game, "12346")
    assert after(game, "undo").position == start().position
    assert after(start(target=20000), "11111").position.pending


@pytest.mark.parametrize(
    ("turns", "winner"),
    [
        ((5000, 5000, 0), 0),
        ((5050, 5300, 5200), 1),
        ((0, 5000, 5000, 5000), 1),
        ((0, 0, 5000, 5050, 5100), 1),
    ],
)
def test_the_final_round(turns, winner):
    game = banked(start(FIVE_THOUSAND, THREE), *turns[:-1])
    assert (game.position.phase, game.position.winner) == ("final_round", None)
    game = banked(game, turns[-1])
    assert (game.position.winner, game.position.current, game.position.to_beat) == (winner, None, None)


def test_the_score_to_beat_rises_and_the_opening_score_still_holds():
    game = banked(start(FIVE_THOUSAND, THREE), 5050, 5300)
    assert game.position.to_beat == 5300
    assert after(game, "12346").position.why_no_bank


def test_finishing_the_round_gives_everyone_the_same_number_of_turns():
    game = banked(start(players=THREE, ending="finish_round"), 0, 10000)
    assert game.position.to_play == [2]
    assert banked(start(players=THREE, ending="finish_round"), 0, 0, 10000).position.winner == 2


def test_hits_follow_the_running_total_or_the_turn():
    assert banked(start(), 900, 0, 2200).hits_owed(0) == 3
    assert banked(start(hits="turn"), 900, 0, 2200).hits_owed(0) == 2
    assert banked(start(FIVE_THOUSAND), 2200).hits_owed(0) == 0
    assert after(start(), "11123", "hold 111").hits_owed(0) == 0


def tap(kind, player=0, **more):
    return {"type": f"{kind}_hit", "player": player, **more}


def test_a_player_s_account_of_hits():
    game = after(banked(start(), 3000), tap("take"), tap("pass"))
    assert (game.hits.accounts[0].taken, game.hits.accounts[0].passed, game.hits_owed(0)) == (1, 1, 1)
    assert after(game, tap("undo")).hits.accounts[0].passed == 0
    assert after(game, "undo").hits.accounts == after(game, tap("undo")).hits.accounts
    lowered = after(game, {"type": "correct_turn", "turn": 0, "points": 1000})
    assert lowered.hits_owed(0) == 0
    with pytest.raises(Illegal, match="no hit due"):
        after(lowered, tap("take"))


def test_taking_the_hit_that_stopping_would_earn_banks_the_turn():
    game = after(start(), "11123", tap("take", bank=True))
    assert (totals(game), game.hits.accounts[0].taken) == ([1000, 0], 1)


def test_the_king_gives_hits_for_thirty_minutes():
    with pytest.raises(Illegal, match="Only The Bong King"):
        after(start(), tap("give", 1))
    won = after(start(), "11111", now=100)
    assert after(won, tap("give", 1), tap("give", 0), now=1899).hits_owed(1) == 1
    with pytest.raises(Illegal, match="30 minutes"):
        after(won, tap("give", 1), now=1900)


def test_hits_and_moves_never_conflict_with_each_other():
    game = banked(start(), 3000)
    throw, take = {"type": "roll", "dice": [1, 2, 3, 4, 6], "version": 1}, tap("take", version=1)
    assert after(game, take, throw).version == after(game, throw, take).version == 3
    for twice in (throw, take):
        with pytest.raises(Stale):
            after(game, twice, twice)


@pytest.mark.parametrize(
    ("dice", "starter", "scorekeeper"),
    [("263", 1, 0), ("66125", 1, 2), ("11634", 2, 0), ("444216", 2, 1), ("4446611153", 0, 2)],
)
def test_the_roll_off(dice, starter, scorekeeper):
    game = new_game(FIVE_THOUSAND, THREE, roll_off=True)
    for die in dice:
        assert roll_off_of(game.position).to_throw
        game = after(game, {"type": "roll_off", "die": int(die)})
    result = roll_off_of(game.position)
    assert (result.starter, game.position.current) == (starter, starter)
    assert result.scorekeeper == scorekeeper


def test_when_the_player_on_turn_leaves_the_next_seat_plays():
    game = after(banked(start(players=THREE), 100), "12346", {"type": "leave", "player": 1})
    assert (game.position.current, totals(game)) == (2, [100, 100, 0])
    assert banked(game, 100, 100).position.current == 2
    assert banked(after(game, {"type": "join", "name": "bo"}), 100, 100).position.current == 1


def test_the_final_round_does_not_wait_for_someone_who_left():
    game = after(banked(start(FIVE_THOUSAND, THREE), 5000, 0), {"type": "leave", "player": 2})
    assert game.position.winner == 0


def test_joining_reordering_and_skipping():
    game = after(
        banked(start(), 100), {"type": "join", "name": "Cy"}, {"type": "reorder", "seats": [1, 0, 2]}
    )
    assert game.position.to_play == [1, 2, 0]
    game = after(game, "skip")
    assert (game.position.current, game.last.note) == (2, "Bo passed the dice on.")


@pytest.mark.parametrize(
    ("options", "banks", "are_banked"),
    [
        pytest.param({"target": 0, "rounds": 5}, (), False, id="no target"),
        pytest.param({"ending": "last_turn"}, (10_000,), False, id="a tie in the final round"),
        pytest.param({"ending": "last_turn"}, (0, 50, 10_000), True, id="past the leader"),
        pytest.param({"exact_finish": True}, (), True, id="exactly the target"),
        pytest.param({"exact_finish": True}, (50, 0), False, id="past an exact target"),
    ],
)
def test_five_ones_are_left_to_the_player_unless_they_make_what_is_needed(options, banks, are_banked):
    position = after(banked(start(**options), *banks), "11111").position
    assert (position.turns[-1].end == "bank") == are_banked


def test_a_turn_with_a_throw_in_it_cannot_be_skipped():
    with pytest.raises(Illegal, match="Ann has already thrown"):
        after(start(), "12346", "skip")
