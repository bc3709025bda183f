"""What a photo's reading does to a game."""

from types import SimpleNamespace

import numpy as np
import pytest

from scorer import WIMPOUT, ZONK, Illegal
from scorer.play.actions import parse_action
from tests.support.playing import start, thrown
from vision.images import Upload
from vision.reader.reading import Die, Doubt, Reading, chances_for
from web.live.photos import take_photo

pytestmark = pytest.mark.in_memory


def photographed(table, id, values, chance=0.999, ask=False):
    """Returns whether a photo is scored, whose last die is read with this chance."""
    chances = [0.999] * (len(values) - 1) + [chance]
    dice = (
        Die(value, 40 + 60 * place, 50, 30, 0).given(1, chances_for(value, chances[place]), Doubt.UNSURE)
        for place, value in enumerate(map(int, values))
    )
    table.reader = lambda: SimpleNamespace(read=lambda _: Reading.of(dice))
    return take_photo(table, id, Upload(np.zeros((100, 400, 3), np.uint8), 1), ask)[1]


@pytest.mark.parametrize(
    ("rules", "values", "chance", "ask", "is_scored", "throws", "questions"),
    [
        (ZONK, "22341", 0.999, False, True, 1, 0),
        (ZONK, "22341", 0.5, False, False, 0, 0),  # a script's unsure photo is declined
        (ZONK, "22341", 0.5, True, False, 1, 1),  # and a page's is asked about
        (ZONK, "11552", 0.89, True, True, 1, 0),  # unless the doubt is too slight to ask about
        (ZONK, "2241", 0.999, False, False, 0, 0),  # a die short
        (ZONK, "2241", 0.999, True, False, 1, 1),
        (ZONK, "", 0.999, True, False, 0, 0),
        (WIMPOUT, "66342", 0.999, False, False, 1, 1),  # the 3 may be the Sun
        (WIMPOUT, "66342", 0.5, False, False, 0, 0),
    ],
)
def test_a_photo_is_scored_asked_about_or_declined(
    dashboard, rules, values, chance, ask, is_scored, throws, questions
):
    table = dashboard.table
    scored = photographed(table, id := table.games.start(start(rules)), values, chance, ask)
    game = table.games[id]
    assert (scored, len(thrown(game)), len(game.position.questions)) == (is_scored, throws, questions)
    assert not game.passed_over


@pytest.mark.parametrize("keep_pictures", [True, False])
def test_a_photo_leaves_a_picture_unless_that_is_switched_off(dashboard, keep_pictures):
    table = dashboard.table
    table.preferences.change(keep_pictures=keep_pictures)
    photographed(table, id := table.games.start(start()), "11234")
    [seen] = table.games[id].position.sightings.values()
    assert table.pictures.has(id, seen.picture) == keep_pictures


def test_a_photo_for_a_game_that_is_over_is_refused(dashboard):
    table = dashboard.table
    table.games.act(id := table.games.start(start()), parse_action({"type": "end_game"}))
    with pytest.raises(Illegal, match="over"):
        photographed(table, id, "11234")
