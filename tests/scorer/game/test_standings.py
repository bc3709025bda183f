"""Who wins a game that is ended early, or by its rounds."""

import pytest
from msgspec.structs import replace

from scorer import FIVE_THOUSAND, WIMPOUT, ZILCH, Illegal
from scorer.game.game import Game
from tests.support.playing import adjust, after, banked, start, totals

THREE = ("Ann", "Bo", "Cy")
ANN_LEAVES, DI_JOINS = {"type": "leave", "player": 0}, {"type": "join", "name": "Di"}


def test_the_highest_total_wins_though_its_player_has_left():
    assert after(banked(start(players=THREE), 6000, 700, 0), ANN_LEAVES, "end_game").position.winner == 0
    by_rounds = banked(after(banked(start(players=THREE, rounds=2), 6000, 700, 0), ANN_LEAVES), 0, 0)
    assert by_rounds.position.winner == 0


@pytest.mark.parametrize(
    ("rounds", "moves"), [(0, ["end_game"]), (0, ["11112", "end_game"]), (2, ["22346"] * 3)]
)
def test_nobody_wins_a_game_in_which_nothing_was_banked(rounds, moves):
    over = after(banked(start(players=THREE, rounds=rounds), 0, 0, 0), *moves)
    assert (over.position.phase, over.position.winner, over.position.current) == ("over", None, None)
    assert not over.hits.reign_left(over.position, 0)
    with pytest.raises(Illegal, match="nobody has won"):
        after(over, "12346")
    assert after(over, {"type": "correct_turn", "turn": 1, "points": 50}).position.winner == 1


@pytest.mark.parametrize("newcomer", [[], ["skip"]])
def test_a_newcomer_without_a_turn_does_not_beat_those_below_zero(newcomer):
    game = after(banked(start(ZILCH), 300, 400, *[0] * 5), DI_JOINS, {"type": "score_turn", "points": 0})
    over = after(game, *newcomer, "end_game")
    assert (totals(over), over.position.winner) == ([-200, -100, 0], 1)


def test_one_who_is_out_of_the_game_does_not_win_it():
    game = after(banked(start(WIMPOUT, THREE), 200, 50, 0), "11111", "end_game")
    assert game.position.winner == 1


def test_nobody_wins_if_the_only_player_who_had_a_turn_is_out():
    game = after(banked(start(WIMPOUT, THREE), 200), "skip", "skip", "11111", "end_game")
    assert (game.position.is_over, game.position.winner) == (True, None)


def test_somebody_who_plays_alone_is_not_put_out():
    assert after(start(WIMPOUT, ["Ann"]), "11111").position.current == 0


def test_the_last_one_left_must_still_pass_a_leader_who_has_gone():
    game = after(banked(start(WIMPOUT, THREE), 500), ANN_LEAVES, "11111")
    assert (game.position.current, banked(game, 0).position.winner) == (2, 0)


def test_a_tie_that_a_penalty_makes_stays_with_the_one_who_was_there_already():
    game = after(banked(start(zonk_penalty=50), 150, 100, 0), "end_game")
    assert (totals(game), game.position.winner) == ([100, 100], 1)


def test_a_final_round_is_led_by_a_higher_total_whose_player_has_no_turn_left():
    game = banked(after(start(players=THREE, ending="finish_round"), adjust(0, 12_000)), 0, 10_000)
    assert (game.position.to_beat, banked(game, 0).position.winner) == (12_000, 0)


def test_a_game_that_was_ended_early_goes_to_whoever_turns_out_to_have_won_before():
    won = after(banked(after(start(), adjust(0, 12_000)), 0, 100), "end_game")
    assert after(won, {"type": "correct_turn", "turn": 1, "points": 10_000}).position.winner == 1


@pytest.mark.parametrize(
    ("rules", "banks", "moves", "winner"),
    [
        pytest.param(FIVE_THOUSAND, (900, 500, 0), [ANN_LEAVES], 1, id="not one who has left"),
        pytest.param(FIVE_THOUSAND, (5000, 500), [ANN_LEAVES], 0, id="unless they led the final round"),
        pytest.param(WIMPOUT, (200, 50, 0), ["11111"], 1, id="nor one who is out"),
    ],
)
def test_a_game_that_an_earlier_release_ended_keeps_its_winner(rules, banks, moves, winner):
    position = after(banked(start(rules, THREE), *banks), *moves, "end_game").position
    older = position.with_roster(replace(position.roster, ruled_from=None))
    assert older.winner == winner
    renamed = after(Game(older, start(rules, THREE).hits), {"type": "rename", "player": 2, "name": "Cyd"})
    assert renamed.position.winner == winner
