import pytest

from scorer import FIVE_THOUSAND, Illegal
from scorer.game.game import new_game
from scorer.game.roll_off import is_rolling_off, roll_off_of
from tests.support.playing import after, saw, start


def rolled_off(dice, players=("Ann", "Bo", "Cy")):
    game = new_game(FIVE_THOUSAND, players, roll_off=True)
    return after(game, *({"type": "roll_off", "die": int(die)} for die in dice))


@pytest.mark.parametrize(("dice", "tied"), [("", ()), ("66", ()), ("661", (0, 1)), ("6112", (1, 2))])
def test_only_those_who_throw_again_are_said_to_be_tied(dice, tied):
    assert roll_off_of(rolled_off(dice).position).tied == tied


def test_a_lone_player_has_none():
    assert roll_off_of(rolled_off("", ["Ann"]).position) is None


def test_only_one_that_is_under_way_can_be_skipped():
    for game in (start(), rolled_off("263")):
        with pytest.raises(Illegal, match="No roll-off is under way"):
            after(game, "skip_roll_off")


def test_a_newcomer_restarts_one_that_is_under_way_and_no_other():
    joins = {"type": "join", "name": "Di"}
    assert roll_off_of(after(rolled_off("26"), joins).position).to_throw == [0, 1, 2, 3]
    assert not is_rolling_off(after(start(), joins).position)
    decided = roll_off_of(after(rolled_off("263"), joins).position)
    assert not (decided and decided.to_throw)


def test_the_history_tells_each_die_once():
    game = rolled_off("263")
    assert game.last.note == "Cy threw a 3 in the roll-off."
    assert after(game, "12346").last.note == "Bo threw 1-2-3-4-6."


def test_a_die_that_the_camera_sees_counts_at_once():
    assert saw(rolled_off(""), "4").last.note == "Ann threw a 4 in the roll-off."
