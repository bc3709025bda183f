"""The throws in a saved minute, which has been observed already."""

import pytest

from tests.support.tabletop import HEAP, Tabletop
from vision.throws.footage import throws_in


def thrown():
    return Tabletop(8).wait(0.3).toss("146").wait(0.5)


def changed_during_a_gap(table):
    table.dice = {HEAP[0]: 2}
    return table.gap().wait(0.7)


@pytest.mark.parametrize(
    ("then", "later"),
    [
        (lambda table: table.pick_up().toss("2").wait(0.4), [[2]]),  # it ends while more dice are awaited
        (lambda table: table.carry(1, HEAP[0], showing=2).withdraw().wait(0.2), []),
        (changed_during_a_gap, []),
    ],
    ids=["a short throw", "a die tipped over", "unseen"],
)
def test_only_likely_throws_are_given(then, later):
    throws = throws_in(then(thrown()).observations, reader=None)
    assert [throw.thrown.values for throw in throws] == [[1, 4, 6], *later]
