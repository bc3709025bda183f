"""An action is one class."""

import re
from types import SimpleNamespace

import pytest

from scorer import FARKLE, WIMPOUT, ZONK, Malformed
from scorer.play.action import Change
from scorer.play.actions import ACTIONS, actions_in, parse_action
from scorer.play.decisions import decide
from tests.support.playing import after, start
from tests.support.running import ROOT


class Swap(Change, frozen=True, tag="swap"):
    noun = "swap"

    def subject(self, game):
        return game.position.roster.seats

    def changed(self, position):
        return ACTIONS["reorder"]([1, 0]).changed(position)[0], "They swapped seats."


def test_a_new_class_is_found_decided_counted_once_and_undone():
    assert list(actions_in(SimpleNamespace(Swap=Swap, Change=Change))) == [Swap]
    game = decide(start(), Swap(idempotency_key="a"), 0).game
    assert (game.position.current, game.last.kind, game.last.note) == (1, "swap", "They swapped seats.")
    assert decide(game, Swap(idempotency_key="a"), 0).events == ()
    assert after(game, "undo").position == start().position


def test_an_action_that_lacks_a_part_is_noticed_at_once():
    class Half(Change, frozen=True, tag="half"):
        def subject(self, game):
            return None

    with pytest.raises(TypeError, match="Half lacks changed"):
        list(actions_in(SimpleNamespace(Half=Half)))


def test_the_manual_lists_every_action_and_no_other():
    table = (
        (ROOT / "docs/interface.md").read_text("utf-8").partition("| type | fields |")[2].partition("\n\n")[0]
    )
    first_cells = " ".join(row.split("|")[1] for row in table.splitlines()[1:])
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(ACTIONS)


def test_an_unknown_field_is_refused_by_name():
    with pytest.raises(Malformed, match=r"no field called 'shfit'\. Did you mean shift\?"):
        parse_action({"type": "delete_turn", "turn": 0, "shfit": True})


@pytest.mark.parametrize(
    ("rules", "options", "can", "cannot"),
    [
        (ZONK, {}, [50, 1500, 999_999_950], [125, 1005, 999_999_951]),
        (ZONK, {"three_zonks": 25}, [100], [125]),
        (ZONK, {"five": 0, "one": 150}, [150, 200, 350, 450], [50, 100, 250]),
        (FARKLE, {"one": 101}, [101, 252, 10**9], [51, 102]),
        (WIMPOUT, {}, [5, 125], [12]),
    ],
)
def test_the_totals_that_rules_can_make(rules, options, can, cannot):
    variant = start(rules, **options).position.variant
    assert list(filter(variant.can_make, can + cannot)) == can
