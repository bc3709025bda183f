"""No correction moves the time of a turn, or of a win."""

import pytest

from tests.support.playing import after, start

DAY = 24 * 3600
MONDAY, TUESDAY = 4 * DAY, 5 * DAY
REOPENED = {"type": "correct_turn", "turn": 0, "points": 900}
WINS = {"type": "score_turn", "points": 10_000}


def test_a_turn_that_is_split_off_is_as_old_as_its_throws():
    game = after(start(), "22255", "12346", "bank", now=MONDAY)
    game = after(game, {"type": "split_turn", "turn": 0, "roll": 1}, "22346", now=TUESDAY)
    assert game.times.of_turns(game.position.turns) == [MONDAY, MONDAY, TUESDAY]


@pytest.mark.parametrize(
    ("later", "won_at"),
    [
        pytest.param([REOPENED, WINS], TUESDAY, id="reopened and played on"),
        pytest.param(
            [REOPENED, {"type": "insert_turn", "turn": 1, "player": 1, "points": 10_000}],
            MONDAY,
            id="a turn that is written in",
        ),
    ],
)
def test_a_win_moves_only_if_further_turns_are_played_for_it(later, won_at):
    game = after(after(start(), WINS, now=MONDAY), *later, now=TUESDAY)
    assert (game.position.winner, game.times.won_at) == (1, won_at)


def test_a_split_that_gives_the_win_to_another_player_does_not_move_it():
    won = after(start(target=1000), "22255", "11123", "bank", now=MONDAY)
    game = after(won, {"type": "split_turn", "turn": 0, "roll": 1}, now=TUESDAY)
    assert (won.position.winner, game.position.winner, game.times.won_at) == (0, 1, MONDAY)


def test_an_undo_and_a_redo_do_not_make_earlier_turns_look_new():
    game = after(after(start(), "22346", "22346", "undo", "redo", now=MONDAY), "22346", now=TUESDAY)
    assert game.times.of_turns(game.position.turns) == [MONDAY, MONDAY, TUESDAY]
