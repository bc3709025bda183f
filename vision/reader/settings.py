"""What turns the networks' odds into a reading. `python -m vision.training sweep` tests each number."""

from typing import NamedTuple


class Settings(NamedTuple):
    # Factors on a face's odds of being a die.
    with_its_set: float = 8.0
    with_other_dice: float = 1.5
    pips_disagree: float = 0.1
    lone_spot: float = 0.03  # a 1 of another size than the set is more often a bead or a button
    mark_alone: float = 3.0  # from above, a die with a numeral looks much like a tile, and tiles are rarer
    # Most dice with pips have no emblem. One that has is of their very size and colour.
    emblem_of_the_set: float = 3.0
    mark_among_pips: float = 0.01
    # So many things that came close to being dice halve those odds. More look like marks than like pips.
    lookalikes: float = 8.0
    lookalikes_for_a_mark: float = 2.5
    clear_table: float = 4.0  # has so many at most
    busy_table: float = 3.0  # has at least so many finds that are no dice, and is searched again
    # Odds from which:
    nearly_a_die: float = 0.5  # something that is left out makes the reading unsure
    sure_die: float = 4.0  # a face is surely a die's
    sure_value: float = 9.0  # it surely shows its value on top, if its pips agree


def chance_of(odds: float) -> float:
    return odds / (1 + odds)
