"""Test throws and mishaps at a live table."""

import pytest

from scorer.play.actions import Bank, parse_action
from scorer.play.decisions import decide
from tests.support.playing import start
from vision.reader.reading import Reading
from vision.throws.reports import SeenThrow

pytestmark = pytest.mark.in_memory
THROW = parse_action({"type": "roll", "dice": [1, 1, 2, 3, 4]})


def game_to_score(pad):
    with pad.locked() as game:
        return game


def test_there_is_no_game_to_score_before_one_starts_or_during_a_test(dashboard):
    pad = dashboard.table.pad
    assert game_to_score(pad) is None
    dashboard.table.games.start(game := start())
    assert game_to_score(pad) == game
    pad.start_test()
    assert (game_to_score(pad), pad.test_was_cut_short) == (None, False)


def test_a_test_that_a_move_has_ended_is_still_told_of_after_a_late_cancel(dashboard):
    pad, games = dashboard.table.pad, dashboard.table.games
    games.act(id := games.start(start()), THROW)
    pad.start_test()
    games.act(id, Bank())
    pad.stop_test()
    assert pad.test_was_cut_short


def test_a_mishap_is_shown_until_the_next_throw_is_scored(dashboard):
    pad = dashboard.table.pad
    dashboard.table.games.start(start())
    pad.fail("The disk is full.")
    with pad.locked() as game:
        pad.write(decide(game, THROW, pad.now), None)
    assert (pad.mishap, pad.position.bankable) == ("", 200)


@pytest.mark.parametrize(
    "happen",
    [
        pytest.param(lambda pad: pad.stop_test(), id="cancel"),
        pytest.param(lambda pad: pad.show(SeenThrow(0, Reading(()))), id="test throw"),
        pytest.param(lambda pad: pad.fail("The disk is full."), id="mishap"),
    ],
)
def test_waiting_screens_are_woken(dashboard, happen):
    dashboard.table.pad.start_test()
    before = dashboard.changes.now
    happen(dashboard.table.pad)
    assert dashboard.changes.now != before
