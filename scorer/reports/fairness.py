"""Whether the faces thrown are as even as fair dice would give."""

import math
from collections import Counter
from dataclasses import dataclass

from scorer.dice import FACES
from scorer.game.position import Position

FEWEST_FOR_A_VERDICT = 120  # dice; with fewer, even a badly loaded die usually passes


@dataclass(frozen=True)
class Fairness:
    counts: tuple[int, ...]  # of the faces 1 to 6

    def __add__(self, other: "Fairness") -> "Fairness":
        return Fairness(tuple(map(sum, zip(self.counts, other.counts, strict=True))))

    @property
    def chi_square(self) -> float:
        expected = sum(self.counts) / 6
        return sum((count - expected) ** 2 for count in self.counts) / expected if expected else 0.0

    @property
    def p_value(self) -> float:
        """The chi-square tail for five degrees of freedom, which has a closed form."""
        x = self.chi_square
        return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)

    @property
    def verdict(self) -> str:
        thrown, p = sum(self.counts), self.p_value
        if thrown < FEWEST_FOR_A_VERDICT:
            return f"Too few throws to tell: {thrown} dice so far, and it takes {FEWEST_FOR_A_VERDICT}."
        if p >= 0.05:
            return f"They look fair: fair dice come out at least this uneven {p:.0%} of the time."
        if p >= 0.01:
            return f"A little uneven, as fair dice are about one time in {1 / p:.0f}. Keep playing."
        return "Suspicious: fair dice come out this uneven less than one time in 100."


def fairness(position: Position) -> Fairness:
    throws = (throw for turn in position.turns for throw in turn.throws)
    faces = Counter(die for throw in throws for die in position.variant.as_pips(throw.dice))
    return Fairness(tuple(faces[face] for face in FACES))
