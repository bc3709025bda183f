"""Measures the ledger's weights at the detector, before any referee has made up for their mistakes."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from vision.reader.probability import chance_of
from vision.throws.classifier import Weights
from vision.training.ledger_examples import Game, examples_in

_BANDS = (-math.inf, -5), (-5, -2.5), (-2.5, 0), (0, 2.5), (2.5, 5), (5, math.inf)  # of log odds


def _summary(name: str, outcomes: list[tuple[float, bool]]) -> Iterator[str]:
    """Yields lines that hold log odds against what was true: in all, and band by band."""
    loss = sum(np.logaddexp(0, -log_odds if true else log_odds) for log_odds, true in outcomes)
    missed = sum(true and log_odds <= 0 for log_odds, true in outcomes)
    invented = sum(log_odds > 0 and not true for log_odds, true in outcomes)
    mean = loss / max(1, len(outcomes))
    yield f"{len(outcomes)} {name}: {missed} missed, {invented} invented, a log loss of {mean:.4f} each"
    for low, high in _BANDS:
        band = [(chance_of(log_odds), true) for log_odds, true in outcomes if low < log_odds <= high]
        thrown, expected = sum(true for _, true in band), sum(chance for chance, _ in band)
        yield f"  given log odds of {low} to {high}: {thrown} of {len(band)} thrown, {expected:.1f} expected"


def ledger_report(games: Iterable[Game], weights: Weights) -> Iterator[str]:
    """Yields lines on how well throws are told from handling, and thrown dice from the others."""
    examples, throws, unseen = [], 0, 0
    for game in games:
        examples += (own := examples_in(game, weights))
        throws += len(game.truth.throws)
        unseen += sum(all(each.throw is not throw for each in own) for throw in game.truth.throws)
    yield f"{throws} throws, of which {unseen} were never classified"
    yield from _summary(
        "groups of dice that came to rest", [(each.log_odds, bool(each.throw)) for each in examples]
    )
    dice = [(die.log_odds, die.thrown) for each in examples if each.throw for die in each.dice]
    yield from _summary("dice that came with a throw", dice)
