"""A log from outside is refused if it has anything that no game can have."""

import math

import pytest
from msgspec.structs import replace

from scorer import WIMPOUT, ZONK, Malformed
from scorer.game.audit import audited, check_readings
from scorer.game.evidence import IGNORE, Question, Reply, Ruling, SeenDie, Sighting
from scorer.game.format2 import OldSighting
from scorer.game.log import Edit, Event
from scorer.game.records import Adjustment, Player, RuleChange, Seating, Throw, Turn
from tests.support.playing import digits, start, totals

ROSTER = start().position.roster
ANN, BO = ROSTER.players
A_ONE = SeenDie(((1, 1.0),))
SEEN = Sighting((A_ONE,), id=4)
TYPED = Turn(0, 0, end="bank", typed_points=50)


def edit(*turns, at=(0, 0), **more):
    return Event("edit", "roll", "", 0.0, Edit(*at, turns, **more))


def throwing(dice, **more):
    return edit(Turn(0, 0, (Throw(1, dice, **more),)))


def asking(*answers, dice=(1,)):
    return edit(sightings=(SEEN,), rulings=(Ruling(SEEN.id, question=Question("rival", answers, dice)),))


def seating(count):
    return {"players": tuple(Player(f"P{n}") for n in range(count)), "seats": tuple(range(count))}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": (ANN, Player(""))}, "cannot be empty"),
        ({"king_title": "two\nlines"}, "line breaks"),
        ({"seats": (0, 0)}, "seats that do not match"),
        ({"earlier": (Seating(1, (0, 2)),)}, "seats that do not match"),
        ({"players": (replace(ANN, left=0), replace(BO, joined=1))}, "nobody at the table"),
        ({"carried_hits": (1, 1, 1)}, "hits owed by an unknown player"),
        ({"roll_off": (7,)}, "impossible roll-off"),
    ],
)
def test_a_senseless_roster(fields, cause):
    with pytest.raises(Malformed, match=cause):
        audited(ZONK, replace(ROSTER, **fields), [])


@pytest.mark.parametrize(
    ("fields_for", "most", "cause"),
    [
        (seating, 30, "too many players"),
        (lambda count: {"adjustments": (Adjustment(0, 0, 50),) * count}, 1000, "too many adjustments"),
        (lambda count: {"rule_changes": (RuleChange(0, ()),) * count}, 500, "too many changes"),
    ],
)
def test_a_roster_may_reach_each_limit_and_not_pass_it(fields_for, most, cause):
    assert audited(ZONK, replace(ROSTER, **fields_for(most)), []).version == 0
    with pytest.raises(Malformed, match=cause):
        audited(ZONK, replace(ROSTER, **fields_for(most + 1)), [])


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (throwing(()), "impossible throw"),
        (throwing(digits("111111")), "impossible throw"),
        (throwing((5, 1, 2, 3, 4)), "not sorted"),
        (throwing(digits("22346")), "goes on after its end"),
        (throwing(digits("12346"), seen=0), "without its sighting"),
        (edit(replace(TYPED, player=2)), "turn by an unknown player"),
        (edit(replace(TYPED, typed_points=-50)), "impossible points"),
        (edit(Turn(0, 0, end="bank", ended_by="guess")), "bank without a throw"),
        (edit(roster=replace(ROSTER, **seating(1))), "player who vanishes"),
        (edit(rulings=(Ruling(4),)), "without its sighting"),
        (edit(sightings=(SEEN,), rulings=(Ruling(SEEN.id, (7,)),)), "impossible ruling"),
        (asking(), "impossible question"),
        (asking(IGNORE, dice=(7,)), "impossible question"),
        (asking(Reply("throw", (7,))), "impossible answer"),
        (asking(Reply("throw", (1,), hold=(7,))), "impossible answer"),
        (asking(Reply("throw", (1,), player=2)), "impossible answer"),
        (replace(edit(TYPED), next_id=-1), "impossible numbers"),
        (replace(edit(TYPED), at=1e18), "impossible numbers"),
        (Event("take_hit", "take_hit", "", 0.0, count=0), "impossible numbers"),
        (Event("take_hit", "take_hit", "", 0.0, player=2), "hit is for an unknown player"),
        (edit(TYPED, at=(1, 1)), "turns that do not exist"),
        (Event("edit", "roll", "", 0.0), "cannot be applied"),
        (Event("undo", "undo", "", 0.0), "cannot be applied"),
        (Event("redo", "redo", "", 0.0), "cannot be applied"),
        (replace(edit(TYPED), step="undo"), "cannot be applied"),
    ],
)
def test_a_senseless_event(event, cause):
    with pytest.raises(ValueError, match=cause):
        audited(ZONK, ROSTER, [event])


def test_a_throw_has_one_sun_at_most():
    with pytest.raises(Malformed, match="impossible throw"):
        audited(WIMPOUT, ROSTER, [throwing(digits("00234"))])


def test_somebody_must_be_there_for_the_turn_after_the_last():
    leaving = replace(ROSTER, players=(replace(ANN, left=2), replace(BO, left=2)))
    assert totals(audited(ZONK, leaving, [edit(TYPED)])) == [50, 0]
    with pytest.raises(Malformed, match="nobody at the table"):
        audited(ZONK, leaving, [edit(TYPED, replace(TYPED, id=2, player=1))])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"dice": ()}, "reading"),
        ({"dice": (SeenDie(((7, 1.0),)),)}, "reading"),
        ({"dice": (SeenDie(((1, 0.0),)),)}, "reading"),
        ({"dice": (replace(A_ONE, presence=0.0),)}, "reading"),
        ({"colours": (1, 2, 3)}, "colours"),
        ({"colours": (256,) * 6}, "colours"),
        ({"throw_log_odds": 1e6}, "numbers"),
        ({"arm": math.inf}, "numbers"),
    ],
)
def test_a_senseless_sighting(fields, cause):
    with pytest.raises(Malformed, match=f"impossible {cause}"):
        check_readings(ZONK, [edit(sightings=(replace(SEEN, **fields),))])


def test_the_throws_that_an_older_log_left_waiting_are_checked_too():
    with pytest.raises(Malformed, match="impossible reading"):
        check_readings(ZONK, [edit(waiting=(OldSighting((7,)),))])


def test_an_undo_too_many_is_not_taken_for_a_redo():
    undo = Event("undo", "undo", "", 0.0)
    with pytest.raises(ValueError, match="cannot be applied"):
        audited(ZONK, ROSTER, [edit(TYPED), undo, undo])
