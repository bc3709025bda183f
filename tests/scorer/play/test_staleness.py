"""An action's identity and its subject, and Undo."""

import random

import pytest

from scorer import FIVE_THOUSAND, Illegal, Refused
from scorer.errors import AlreadyCounted, Stale
from scorer.game.deeds import last_done, last_undone
from scorer.game.game import new_game
from scorer.play.actions import ACTIONS, about
from tests.support.api import as_action
from tests.support.playing import (
    after,
    fix,
    only_its_own,
    random_action,
    rules_of_any_variant,
    saw,
    start,
    totals,
)

TAKE, ZONK_TAP = {"type": "take_hit", "player": 0}, {"type": "score_turn", "points": 0}
CORRECTION = {"type": "correct_turn", "turn": 0, "points": 650}


def meant(game, move, **more):
    """As a page that shows this game would send it."""
    action = as_action(move)
    fields = {name: value for name, value in action.items() if name != "type"}
    return action | {"about": about(game, action["type"], fields), "version": game.version, **more}


@pytest.mark.parametrize(
    ("before", "meanwhile", "move"),
    [
        (["11234"], ["hold 1"], "bank"),
        (["11234"], ["hold 11"], "523"),
        (["11234"], ["bank"], "55234"),
        (["11234", "bank", "12346"], [CORRECTION], "bank"),
        (["11234", "bank"], ["12346", "bank", "22346"], CORRECTION),
        (["11234"], ["hold 11", "523"], fix(0, 0, "11346")),
        (["11112", "bank"], ["12346", "bank"], TAKE),
        (["11112", "bank", "12346"], [TAKE], "bank"),
        (["11234"], [{"type": "join", "name": "Cy"}], "bank"),
        ([], ["11234"], {"type": "rename", "player": 0, "name": "Annie"}),
        ([], ["11234"], {"type": "leave", "player": 1}),
    ],
)
def test_what_does_not_touch_its_subject_leaves_an_action_good(before, meanwhile, move):
    seen = after(start(), *before)
    now = after(seen, *meanwhile)
    assert after(now, meant(seen, move)).position == after(now, move).position


@pytest.mark.parametrize(
    ("before", "meanwhile", "move"),
    [
        ([], [ZONK_TAP], "22346"),
        (["11234"], [ZONK_TAP], "55234"),
        ([], ["22346"], ZONK_TAP),
        ([], ["skip"], "skip"),
        (["11234"], ["bank", "12346"], "bank"),
        (["11234"], ["523"], "bank"),
        (["11234"], [fix(0, 0, "12346")], "bank"),
        (["11234"], ["155"], {"type": "hold_die", "place": 0}),
        (["11112", "bank", "12346"], ["undo"], {"type": "discard_roll", "turn": 1, "roll": 0}),
        (["11112"], ["bank"], {"type": "discard_roll", "turn": 0, "roll": 0}),
        (["11234"], ["523"], fix(0, 0, "22346", end_turn=True)),
        (["22346", "22346"], [{"type": "delete_turn", "turn": 0}], CORRECTION),
        (["11112", "bank"], [TAKE], TAKE),
        (["11112", "bank"], [TAKE], "undo"),
        ([], ["11234"], {"type": "leave", "player": 0}),
        (["11234"], ["bank"], "end_game"),
        (["11234"], ["523"], fix(0, 0, "22346", points=650)),
        (["11123"], ["15"], TAKE | {"bank": True}),
        (["11234"], ["155"], {"type": "leave", "player": 0}),
        (["11234"], ["undo"], fix(0, 0, "11346")),
        (["11234", "523"], ["undo"], fix(0, 1, "123")),
        (["22346", "22346", "undo", "undo"], ["redo"], "redo"),
    ],
)
def test_an_action_whose_subject_has_changed_is_refused(before, meanwhile, move):
    seen = after(start(), *before)
    with pytest.raises(Stale, match="had moved on"):
        after(after(seen, *meanwhile), meant(seen, move))


def test_every_type_that_the_pages_send_has_a_subject_of_its_own():
    game = after(start(), "11234", "bank", "12346")
    later = after(game, {"type": "rename", "player": 1, "name": "Bob"})
    places = {"turn": 0, "roll": 0, "player": 0, "adjustment": 0}
    forms = [only_its_own({"type": kind, **places}) for kind in ACTIONS]
    assert [form["type"] for form in forms if meant(game, form)["about"] != meant(later, form)["about"]] == [
        "undo"
    ]


def test_a_throw_typed_twice_counts_once_even_when_the_camera_saw_it_too():
    seen = saw(start(), "22346", at=1.0)
    once = after(seen, meant(seen, "22346"), now=2.0)
    with pytest.raises(AlreadyCounted):
        after(once, meant(seen, "22346"), now=3.0)
    assert len(once.position.turns) == 1


def test_a_tap_sent_again_changes_nothing_even_after_it_was_undone():
    tap = meant(start(), "22346", tap="a")
    undone = after(start(), tap, "undo")
    assert after(undone, tap) == undone
    assert after(undone, tap | {"tap": "b"}).position.turns


def typed_ahead(seen, *steps):
    """The taps of a screen that shows `seen` throughout. A step in a list is somebody else's move."""
    game = seen
    for number, step in enumerate(steps):
        own = not isinstance(step, list)
        game = after(game, *([meant(seen, step, tap=f"mine-{number}", follows="mine-")] if own else step))
    return game


TOTAL = {"type": "score_turn", "points": 650}


@pytest.mark.parametrize(
    ("before", "steps"),
    [
        ([], ["11234", "bank"]),
        ([], ["11234", TOTAL]),
        ([], ["11234", ZONK_TAP]),
        ([], [ZONK_TAP, ZONK_TAP, TOTAL, "skip", "11234", "523", "bank"]),
        ([], ["11234", "bank", "undo", "undo", "redo"]),
        (["11234"], [fix(0, 0, "11134"), "bank"]),
        (["11234"], [["bank"], "11234", "bank"]),
        (["11112", "bank"], [TAKE, TAKE]),
        (["11112", "bank"], [TAKE, ["22346"], TAKE]),
        (["11112", "bank"], ["11234", [TAKE], "bank"]),
        (["11112", "bank"], [[CORRECTION], ZONK_TAP, TOTAL]),
        (["11112", "bank"], ["11234", TAKE, "bank"]),
    ],
)
def test_taps_made_behind_a_screens_own_count_as_if_it_had_waited(before, steps):
    seen = after(start(), *before)
    waited = after(seen, *(move for step in steps for move in (step if isinstance(step, list) else [step])))
    ahead = typed_ahead(seen, *steps)
    assert (ahead.position, ahead.hits_owed(0)) == (waited.position, waited.hits_owed(0))


@pytest.mark.parametrize(
    ("before", "steps"),
    [
        ([], ["11234", ["523"], "bank"]),
        ([], [ZONK_TAP, [ZONK_TAP], ZONK_TAP]),
        ([], [ZONK_TAP, ["undo"], ZONK_TAP]),
        (["11112", "bank"], [[ZONK_TAP], TAKE, ZONK_TAP]),
        (["11112", "bank"], [TAKE, [TAKE], TAKE]),
        (["11112", "bank"], ["11234", [TAKE], "undo"]),
        (["11112", "bank"], [[TAKE], "11234", "undo"]),
        (["11234"], [["523"], fix(0, 0, "11346"), "bank"]),
        (["11234"], ["155", {"type": "hold_die", "place": 0}]),
        (["11234"], [fix(0, 0, "11134"), fix(0, 0, "11235")]),
    ],
)
def test_such_a_tap_is_refused_if_somebody_came_between_or_it_names_dice_that_have_gone(before, steps):
    seen = after(start(), *before)
    assert typed_ahead(seen, *steps[:-1]).version > seen.version
    with pytest.raises(Stale, match="had moved on"):
        typed_ahead(seen, *steps)


def test_a_screen_may_be_more_taps_ahead_than_the_game_remembers():
    assert len(typed_ahead(start(), *[ZONK_TAP] * 250).position.turns) == 250


def test_a_whole_roll_off_may_be_tapped_ahead():
    first = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    assert (
        typed_ahead(first, *({"type": "roll_off", "die": die} for die in (3, 3, 2, 6))).position.current == 1
    )


def test_a_roll_off_die_is_for_one_player():
    first = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    die = meant(first, {"type": "roll_off", "die": 3})
    with pytest.raises(Stale):
        after(first, die, die)


def test_undo_goes_back_through_moves_and_hit_taps_in_their_order():
    game = after(start(), "11112", TAKE | {"bank": True}, "22346", {"type": "pass_hit", "player": 0})
    notes = []
    while deed := last_done(game):
        notes.append(deed.note)
        game = after(game, "undo")
    assert notes == [
        "Ann passed on one hit.",
        "Bo threw 2-2-3-4-6 and zonked.",
        "Ann banked 2,500. Ann took one hit.",
        "Ann threw 1-1-1-1-2.",
    ]
    while deed := last_undone(game):
        assert deed.note == notes.pop()
        game = after(game, "redo")
    assert (notes, totals(game), game.hits_owed(0)) == ([], [2500, 0], 0)
    with pytest.raises(Illegal, match="nothing to redo"):
        after(game, "redo")


def test_a_scripts_undo_is_stale_after_a_hit_tap_that_it_has_not_seen():
    with pytest.raises(Stale):
        after(start(), "11112", "bank", TAKE, {"type": "undo", "version": 2})


@pytest.mark.parametrize("seed", range(25))
def test_taking_back_any_action_restores_the_game_and_putting_it_back_repeats_it(seed):
    chance = random.Random(seed)
    game = new_game(rules_of_any_variant(chance), ["Ann", "Bo"])

    def state(game):
        seated = game.hits.accounts[: len(game.position.roster.players)]
        return game.position, [(taps.given, taps.taken, taps.passed) for taps in seated]

    for _ in range(150):
        action = random_action(chance, game)
        try:
            before, game = game, after(game, action)
        except Refused:
            continue
        if game is before:
            assert action["type"] == "hold_die"
        elif action["type"] not in ("undo", "redo", "undo_hit"):
            assert state(after(game, "undo")) == state(before)
            assert state(after(game, "undo", "redo")) == state(game)


def test_undoing_a_hit_tap_does_not_copy_those_undone_before():
    once = after(start(), "11111", TAKE, TAKE, "undo")
    twice = after(once, "undo")
    assert twice.hits.undone.below is once.hits.undone
    assert [after(twice, *["redo"] * count).hits_owed(0) for count in range(3)] == [10, 9, 8]


@pytest.mark.parametrize(
    ("meanwhile", "action"), [("15", TAKE | {"bank": True}), ("bank", {"type": "answer", "choice": "ignore"})]
)
def test_a_scripts_action_is_stale_after_a_move_and_is_told_which(meanwhile, action):
    seen = after(start(), "11123")
    with pytest.raises(Stale, match=r"had moved on, so that changed nothing\. Ann (held|banked)"):
        after(seen, meanwhile, action | {"version": seen.version})


def test_a_version_from_the_future_is_stale_before_the_first_move_too():
    with pytest.raises(Stale, match=r"changed nothing\.$"):
        after(start(), ZONK_TAP | {"version": 1})


def test_a_tap_that_follows_others_needs_no_version():
    assert after(start(), ZONK_TAP, ZONK_TAP | {"follows": "mine-"}).position.turn_number == 2


def test_settling_for_an_unknown_player_is_refused_whatever_it_is_about():
    with pytest.raises(Illegal, match="no player number 2"):
        after(start(), meant(start(), {"type": "settle_hits", "player": 2}))


def test_an_answer_for_an_unknown_player_is_refused():
    with pytest.raises(Illegal, match="no player number 2"):
        after(saw(start(), "11234?5"), {"type": "answer", "choice": "ignore", "player": 2})
