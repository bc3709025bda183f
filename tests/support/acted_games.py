"""A short game on a `Tabletop`, with its truth, for the ledger to be fitted on without any filming."""

from tests.support.tabletop import SIZE, Tabletop
from vision.synthetic.rehearsal.truth import Throw, Truth
from vision.training.ledger_examples import Game


def acted_game():
    """Four throws. Dice are set aside once and swept twice, and the second throw knocks a held die."""
    table, throws = Tabletop(fps=10).wait(0.6), []

    def toss(values, knocks=None):
        began = table.t
        places = list(table.toss(values, knocks).dice)[-len(values) :]
        pixels = [(place.real * SIZE, place.imag * SIZE) for place in places]
        throws.append(Throw(began, table.t, table.wait().t, list(map(int, values)), pixels))

    toss("11245")
    table.set_aside("11").withdraw().wait().pick_up("245")
    toss("236", knocks=1)
    for values in ("22346", "13456"):
        table.sweep(sorted(table.dice.values())).wait().pick_up()
        toss(values)
    return Game(table.observations, Truth({}, [], throws))
