"""Where the hand finder and the reader disagree."""

import dataclasses

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.tabletop import HEAP, Tabletop
from vision.throws.observation import Mask
from vision.throws.reconcile import reconciled


def heap():
    return Tabletop().slam("12346").observations[-1]


def nothing(seen):
    return np.zeros_like(seen.foreground.cells, bool)


def test_a_heap_of_dice_is_no_hand():
    seen = heap()
    mistaken = replace(seen, hands=seen.foreground, foreground=Mask.of(nothing(seen)))
    put_right = reconciled(mistaken, nothing(seen))
    assert (put_right.hands.cells.any(), put_right.foreground) == (False, seen.foreground)


def test_a_hand_with_dice_in_it_stays_a_hand():
    seen = replace(Tabletop().reach(HEAP[0]).observations[-1], dice=heap().dice)
    assert reconciled(seen, nothing(seen)).hands == seen.hands


@pytest.mark.parametrize(
    ("changed", "new"),
    [(lambda seen: seen.foreground.cells > 0, True), (nothing, False), (lambda seen: ~nothing(seen), False)],
    ids=["a die", "the cloth's pattern", "a moved camera"],
)
def test_a_plain_die_is_new_only_where_the_table_has_changed(changed, new):
    seen = heap()
    put_right = reconciled(replace(seen, foreground=Mask.of(nothing(seen))), changed(seen))
    assert [put_right.is_occupied(die) for die in seen.dice] == [new] * 5


def test_what_may_be_no_die_overrules_nothing():
    seen = heap()
    faint = tuple(dataclasses.replace(die, presence=0.6) for die in seen.dice)
    mistaken = replace(seen, dice=faint, hands=seen.foreground, foreground=Mask.of(nothing(seen)))
    assert reconciled(mistaken, seen.foreground.cells > 0) == mistaken
