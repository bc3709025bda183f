"""A throw that is seen, typed and photographed counts once, and two throws of the same dice count twice."""

import pytest

from scorer import WIMPOUT
from scorer.play.decisions import decide_taking
from tests.support.playing import after, fix, photographed, saw, start, thrown, totals


def seen(game, dice, at):
    return saw(game, dice, at=at)


def typed(game, dice, at):
    return after(game, dice, now=at)


@pytest.mark.parametrize(
    ("first", "second", "seconds", "count"),
    [
        (seen, typed, 7.5, 1),
        (seen, typed, 8.5, 2),
        (typed, seen, 7.5, 1),
        (typed, seen, 8.5, 2),
        (seen, photographed, 119, 1),
        (seen, photographed, 121, 2),
        (photographed, seen, 7.5, 1),
        (photographed, seen, 8.5, 2),
    ],
)
def test_the_same_dice_count_once_within_eight_seconds_or_for_a_photo_two_minutes(
    first, second, seconds, count
):
    assert thrown(second(first(start(), "22346", 1000), "22346", 1000 + seconds)) == ["22346"] * count


@pytest.mark.parametrize(
    ("before", "seconds", "count"),
    [
        pytest.param([], 119, 1, id="at once"),
        pytest.param([], 121, 2, id="after two minutes"),
        pytest.param(["bank"], 5, 2, id="after a tapped bank"),
    ],
)
def test_an_unsure_photo_repeats_the_last_throw_only_where_a_sure_one_would(before, seconds, count):
    game = after(seen(start(), "11155", 1000), *before)
    assert len(thrown(saw(game, "11155", photo=True, at=1000 + seconds))) == count


def test_other_dice_that_are_typed_at_once_are_the_next_throw():
    assert thrown(typed(seen(start(), "22346", 1000), "23346", 1001)) == ["22346", "23346"]


def test_typing_a_seen_throw_for_the_second_time_is_another_throw():
    assert thrown(after(seen(start(), "22346", 1000), "22346", "22346", now=1002)) == ["22346"] * 2


@pytest.mark.parametrize("enter", [typed, photographed])
def test_the_same_dice_after_a_tapped_bank_or_zonk_are_the_next_players(enter):
    for ending in ("bank", {"type": "score_turn", "points": 0}):
        game = enter(after(seen(start(), "11524", 1000), ending), "11524", 1002)
        assert [(turn.player, len(turn.throws)) for turn in game.position.turns] == [(0, 1), (1, 1)]


def test_the_same_dice_typed_once_the_next_player_has_begun_are_theirs():
    game = saw(saw(start(), "22346", arm=0.0), "22346", arm=2.1)
    taken = decide_taking(saw(game, "11524", arm=0.0, at=1100), 2.1, 0, 1102).game
    named = after(seen(game, "11524", 1100), "bank", {"type": "set_current", "player": 1})
    for begun in (taken, named):
        assert thrown(typed(begun, "11524", 1105))[2:] == ["11245"] * 2


@pytest.mark.parametrize("enter", [typed, photographed])
def test_a_throw_that_banks_itself_counts_once(enter):
    game = enter(seen(start(ending="last_turn"), "11111", 1000), "11111", 1002)
    assert (thrown(game), totals(game)) == (["11111"], [10000, 0])


@pytest.mark.parametrize(("seconds", "count"), [(2, 1), (9, 2)])
def test_the_eight_seconds_run_from_the_die_that_completed_the_throw(seconds, count):
    game = seen(seen(start(), "2346", 1000), "2|2346", 1010)
    assert thrown(typed(game, "22346", 1010 + seconds)) == ["22346"] * count


@pytest.mark.parametrize(
    ("first", "second"), [(seen, typed), (typed, seen), (seen, photographed), (photographed, photographed)]
)
def test_the_matching_die_that_is_thrown_again_after_a_void_throw_counts_once(first, second):
    void = after(start(WIMPOUT, reroll="matching"), "22255", "12346", now=0)
    once = first(void, "5", 1000)
    assert thrown(second(once, "5", 1002)) == thrown(once) == ["22255", "12346", "13456"]


@pytest.mark.parametrize("enter", [typed, photographed])
def test_the_same_dice_after_a_tapped_hold_are_the_next_throw(enter):
    assert thrown(enter(after(seen(start(), "11155", 1000), "hold 11155"), "11155", 1002)) == ["11155"] * 2


def test_the_same_dice_typed_twice_are_two_throws():
    assert thrown(after(start(), "22346", "22346")) == ["22346"] * 2


def test_a_photo_of_the_last_die_of_a_turn_is_a_throw():
    assert thrown(photographed(typed(start(), "11152", 1000), "5", 1010)) == ["11125", "5"]


@pytest.mark.parametrize("supplied", ["11255", fix(0, 0, "11255")], ids=["typed", "corrected"])
def test_a_fallen_die_that_a_person_has_entered_is_no_throw_when_it_is_put_back(supplied):
    game = after(saw(start(), "1155"), supplied)
    put_back, thrown_again = (saw(game, f"{die}|1155", at=1030) for die in "23")
    assert (thrown(put_back), put_back.position.bankable) == (["11255"], 300)
    assert (thrown(thrown_again), thrown_again.position.turns[0].end) == (["11255", "3"], "zonk")


@pytest.mark.parametrize(
    ("taps", "sight"), [(["hold 1155"], "2|1155"), ([], "2")], ids=["tapped", "taken away"]
)
def test_a_fallen_die_that_shows_the_same_again_after_a_hold_was_thrown(taps, sight):
    game = saw(after(saw(start(), "1155"), "11255", *taps), sight, at=1030)
    assert thrown(game) == ["11255", "2"]


def test_a_second_photo_counts_once_though_the_first_answered_an_old_question():
    game = saw(start(), "1155", at=1000)
    for at in (1200, 1210):
        game = photographed(game, "11255", at)
    assert (thrown(game), game.position.questions) == (["11255"], {})
