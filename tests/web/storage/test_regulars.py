"""Spellings that are one person, and players' colours."""

import pytest

from scorer import Illegal
from tests.support.playing import start

pytestmark = pytest.mark.in_memory


@pytest.fixture
def regulars(dashboard):
    """Each of these has played once, and none with another."""
    for name in ("Rob", "Bob", "Robert", "Ann", "Annie"):
        dashboard.table.games.start(start(players=[name, "Zed"]))
    return dashboard.table.regulars


def test_a_name_takes_its_own_spellings_into_a_merge_and_nobody_elses(regulars):
    for spelling, name in [("Annie", "Ann"), ("Bob", "Rob"), ("Rob", "Robert")]:
        regulars.merge(spelling, name)
    spellings = {key: sorted(regulars.spellings_of(key)) for key in ("ann", "rob", "robert")}
    assert spellings == {"ann": ["annie"], "rob": [], "robert": ["bob", "rob"]}


def test_only_a_merge_can_be_taken_back(regulars):
    with pytest.raises(Illegal, match="not merged"):
        regulars.separate("Bob")


def test_two_who_have_only_played_each_other_cannot_be_merged(regulars):
    with pytest.raises(Illegal, match="same game"):
        regulars.merge("Zed", "Ann")


def test_a_stored_colour_that_does_not_exist_is_replaced_by_a_free_one(dashboard):
    dashboard.table.preferences.change(colours=[("ann", 99), ("bo", 0)])
    assert dashboard.table.regulars.colours_of(["Ann", "Bo"]) == [1, 0]
