"""What the feed says of a move."""

import pytest

from scorer import FIVE_THOUSAND
from scorer.game.game import new_game
from scorer.play.actions import parse_action
from scorer.play.decisions import decide, decide_sighting
from scorer.play.table_events import TableEvent, table_events
from tests.support.api import as_action
from tests.support.playing import after, saw, sighting, start


def told(game, move, now=2000.0):
    return table_events(game, decide(game, parse_action(as_action(move)), now))


def test_each_die_of_a_roll_off_is_a_throw_without_points_and_is_told_once():
    first = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    three, six = ({"type": "roll_off", "die": die} for die in (3, 6))
    assert told(first, three) == [TableEvent("throw", 0, dice=(3,))]
    assert told(after(first, three, six), "12346") == [TableEvent("throw", 1, 100, (1, 2, 3, 4, 6))]


def test_a_zonk_that_the_camera_saw_is_not_told_again_when_it_is_typed():
    assert told(saw(start(), "22346", at=1.0), "22346", now=2.0) == []


@pytest.mark.parametrize(("choice", "events"), [("throw", []), ("ignore", [TableEvent("correction")])])
def test_an_answer_is_a_correction_only_if_it_changes_the_sheet(choice, events):
    assert told(saw(start(), "11234?5"), {"type": "answer", "choice": choice}) == events


def test_a_question_is_told_when_it_is_asked_and_not_while_it_stays_open():
    outcome = decide_sighting(start(), sighting("11234?5", at=1.0), 1.0)
    assert [event.type for event in table_events(start(), outcome)] == ["throw", "question"]
    assert after(outcome.game, "bank").position.questions
    assert told(outcome.game, "bank") == [TableEvent("bank", 0, 200)]
