"""An action's identity and its subject, and the one Undo of the pages."""

import random

import pytest

from scorer import FIVE_THOUSAND, Illegal, Refused
from scorer.errors import AlreadyCounted, Stale
from scorer.game.deeds import last_done, last_undone
from scorer.game.game import new_game
from scorer.play.actions import AnyAction
from scorer.play.subjects import about
from tests.support.api import as_action
from tests.support.playing import after, fix, random_action, rules_of_any_variant, saw, start, totals

TAKE, ZONK_TAP = {"type": "take_hit", "player": 0}, {"type": "score_turn", "points": 0}
CORRECTION = {"type": "correct_turn", "turn": 0, "points": 650}


def meant(game, move, **more):
    """As a page that shows this game would send it."""
    action = as_action(move)
    return action | {"about": about(game, action["type"], action), "version": game.version, **more}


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
        (["11112", "bank"], [TAKE], "take_back"),
        ([], ["11234"], {"type": "leave", "player": 0}),
        (["11234"], ["bank"], "end_game"),
    ],
)
def test_an_action_whose_subject_has_changed_is_refused(before, meanwhile, move):
    seen = after(start(), *before)
    with pytest.raises(Stale, match="had moved on"):
        after(after(seen, *meanwhile), meant(seen, move))


def test_every_type_that_the_pages_send_has_a_subject_of_its_own():
    game = after(start(), "11234", "bank", "12346")
    later = after(game, {"type": "rename", "player": 1, "name": "Bob"})
    kinds = {kind.__struct_config__.tag for kind in AnyAction.__args__}
    fields = {"turn": 0, "roll": 0, "player": 0}
    moved = {kind for kind in kinds if about(game, kind, fields) != about(later, kind, fields)}
    assert moved == {"undo", "redo", "take_back"}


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


def test_a_move_may_follow_its_senders_own_but_no_other():
    first = start()
    thrown, bank = after(first, meant(first, "11234", tap="a")), meant(first, "bank", follows="a")
    assert totals(after(thrown, bank)) == [200, 0]
    with pytest.raises(Stale, match="had moved on"):
        after(thrown, "523", bank)
    with pytest.raises(Stale, match="neither was this"):
        after(first, "11234", bank)
    with pytest.raises(Stale, match="had moved on"):
        after(first, meant(first, "22346", tap="a"), meant(first, ZONK_TAP, follows="a"))


def test_a_roll_off_die_is_for_one_player():
    first = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    die = meant(first, {"type": "roll_off", "die": 3})
    with pytest.raises(Stale):
        after(first, die, die)


def test_the_pages_undo_goes_back_through_moves_and_hit_taps_in_their_order():
    game = after(start(), "11112", TAKE | {"bank": True}, "22346", {"type": "pass_hit", "player": 0})
    notes = []
    while deed := last_done(game):
        notes.append(deed.note)
        game = after(game, "take_back")
    assert notes == [
        "Ann passed on one hit.",
        "Bo threw 2-2-3-4-6 and zonked.",
        "Ann banked 2,500. Ann took one hit.",
        "Ann threw 1-1-1-1-2.",
    ]
    while deed := last_undone(game):
        assert deed.note == notes.pop()
        game = after(game, "put_back")
    assert (notes, totals(game), game.hits_owed(0)) == ([], [2500, 0], 0)
    with pytest.raises(Illegal, match="nothing to redo"):
        after(game, "put_back")


def test_the_apis_undo_still_passes_over_a_hit_tap():
    game = after(start(), "11112", "bank", TAKE, "undo")
    assert (totals(game), game.hits.taps[0].taken) == ([0, 0], 1)


@pytest.mark.parametrize("seed", range(25))
def test_taking_back_any_action_restores_the_game_and_putting_it_back_repeats_it(seed):
    chance = random.Random(seed)
    game = new_game(rules_of_any_variant(chance), ["Ann", "Bo"])

    def state(game):
        seated = game.hits.taps[: len(game.position.roster.players)]
        return game.position, [(taps.given, taps.taken, taps.passed) for taps in seated]

    for _ in range(150):
        action = random_action(chance, game) | {"bank": chance.random() < 0.5}
        try:
            before, game = game, after(game, action)
        except Refused:
            continue
        if game is before:
            assert action["type"] == "hold_die"
        elif action["type"] not in ("undo", "redo", "undo_hit", "take_back", "put_back"):
            assert state(after(game, "take_back")) == state(before)
            assert state(after(game, "take_back", "put_back")) == state(game)


def test_undoing_a_hit_tap_does_not_copy_those_undone_before():
    once = after(start(), "11111", TAKE, TAKE, "take_back")
    twice = after(once, "take_back")
    assert twice.hits.undone.below is once.hits.undone
    assert [after(twice, *["put_back"] * count).hits_owed(0) for count in range(3)] == [10, 9, 8]
