"""What a person did is never overruled, and no throw is lost, doubled or reordered."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from scorer import FIVE_THOUSAND, Refused
from scorer.game.audit import audited, check_readings
from scorer.game.game import new_game
from scorer.game.log import Event
from scorer.play.actions import parse_action
from scorer.play.decisions import decide, decide_photo, decide_sighting, decide_taking
from scorer.referee.asking import ask, first_question
from scorer.reports.camera_record import CameraFigures, camera_figures
from tests.support.playing import (
    adjust,
    after,
    fix,
    in_doubt_after_a_clear,
    photographed,
    random_move,
    random_sighting,
    rules_of_any_variant,
    saw,
    sighting,
    start,
    thrown,
    totals,
)


def total(points):
    return {"type": "score_turn", "points": points}


@pytest.mark.parametrize("stray", ["1|34", "5|1134", "1", "15|34"])
@pytest.mark.parametrize(("entry", "points"), [(total(650), 650), (total(0), 0), ("bank", 300)])
def test_a_stray_die_changes_no_turn_that_a_person_has_ended(entry, points, stray):
    game = after(saw(start(), "11524", "54"), entry)
    assert saw(game, stray).position.turns[0] == game.position.turns[0]
    assert totals(saw(game, stray, "12346"))[0] == points


def test_a_tapped_hold_stands_against_the_count_until_a_person_says_otherwise():
    game = saw(after(saw(start(), "11524"), "hold 115"), "2356")
    assert (game.position.turns[0].throws[0].hold, bool(game.position.questions)) == ((1, 1, 5), True)
    game = after(game, {"type": "answer", "choice": "throw", "dice": [2, 3, 5, 6]})
    assert (thrown(game), game.position.turns[0].throws[0].hold) == (["11245", "2356"], (1,))


def test_hindsight_leaves_a_corrected_throw_and_an_undone_one_alone():
    corrected = after(saw(start(), "2234?56"), fix(0, 0, "22336"))
    assert (corrected.position.questions, thrown(saw(corrected, "1246|5"))[0]) == ({}, "22336")
    assert thrown(saw(after(saw(start(), "11524"), "undo"), "22346")) == ["22346"]


@pytest.mark.parametrize("bank", ["bank", {"type": "take_hit", "player": 0, "bank": True}])
def test_bank_credits_the_turn_that_is_shown_and_leaves_its_question_open(bank):
    game = after(in_doubt_after_a_clear("11155"), bank)
    assert (totals(game), len(game.position.turns), len(game.position.questions)) == ([1200, 0], 1, 1)
    assert totals(after(game, {"type": "answer", "choice": "bank"})) == [1100, 100]


def test_a_typed_total_settles_the_questions_of_its_turn():
    game = after(saw(start(), "11234?5"), total(650))
    assert (totals(game), game.position.questions) == ([650, 0], {})


@pytest.mark.parametrize("enter", [after, photographed])
def test_dice_that_settle_the_doubtful_die_answer_the_question_and_count_once(enter):
    for dice in ("11234", "11235"):
        game = enter(saw(start(), "11234?5"), dice)
        assert (thrown(game), game.position.questions) == ([dice], {})


@pytest.mark.parametrize("enter", [after, photographed])
@pytest.mark.parametrize("dice", ["22336", "23346", "11155"])
def test_dice_that_only_look_like_those_in_question_are_the_next_throw(enter, dice):
    game = enter(saw(start(), "2234?56"), dice)
    assert (thrown(game), len(game.position.questions)) == (["22346", dice], 1)


def test_a_typed_throw_that_fits_only_the_other_reading_puts_that_on_the_sheet():
    assert thrown(after(saw(start(), "2234?56"), "1246")) == ["22356", "1246"]


def test_a_throw_both_typed_and_seen_after_a_question_counts_once():
    asking = saw(start(), "2234?56", at=990)
    for game in (
        saw(after(asking, "11155", now=999), "11155", at=1000),
        after(saw(asking, "11155", at=1000), "11155", now=1001),
    ):
        assert thrown(game) == ["22346", "11155"]


def test_a_clock_that_was_set_back_makes_no_typed_throw_a_repeat():
    game = saw(start(), "22346", at=5000)
    assert thrown(after(game, "22346", now=5001)) == ["22346"]
    assert thrown(after(game, "22346", now=1400)) == ["22346", "22346"]


@pytest.mark.parametrize("dice", ["22346", "11155", "11234"])
def test_a_second_photo_of_a_throw_changes_nothing(dice):
    game = photographed(start(), dice)
    assert photographed(game, dice, at=1030) is game
    assert thrown(saw(game, dice, photo=True, at=1030)) == thrown(saw(game, dice, at=1012)) == [dice]


def test_a_photo_with_the_held_dice_in_it_hides_no_bank():
    game = saw(photographed(start(), "11234"), "11256", photo=True)
    assert (thrown(game), totals(game)) == (["11234", "256"], [0, 0])
    assert list(first_question(game.position).answers.values())[:2] == [
        "Ann held 1-1 and threw 2-5-6",
        "Ann banked, and Bo threw 1-1-2-5-6",
    ]


def test_the_cameras_record_counts_what_it_misread_missed_and_invented():
    game = saw(start(), "11524", "256", "22346", "12346")
    missed = {"type": "insert_roll", "turn": 0, "roll": 2, "dice": [1, 4]}
    for change, figures in [
        (fix(1, 0, "22336"), (4, 3)),
        (missed, (5, 4)),
        ({"type": "discard_roll", "turn": 2, "roll": 0}, (4, 3)),
        ("undo", (4, 3)),
    ]:
        assert camera_figures(after(game, change).position) == CameraFigures(*figures), change
    assert camera_figures(saw(after(game, "1234"), "22346").position) == CameraFigures(6, 5)


def entered_in(position):
    """All that people have put on the sheet, and the order of what they typed."""
    throws = [throw for turn in position.turns for throw in turn.throws]
    told = {
        id
        for id, ruling in position.rulings.items()
        if ruling.answered or (position.sightings[id].photo and ruling.fixed)
    }
    return {
        "throws": [
            (each.id, each.dice) for each in throws if each.seen is None or each.typed_at or each.seen in told
        ],
        "holds": [(each.id, each.hold) for each in throws if each.hold and each.held_by == "person"],
        "turns": [turn for turn in position.turns if turn.ended_by_a_person],
    }


def test_an_answer_that_takes_away_the_die_that_was_held_takes_the_hold_too():
    game = saw(after(saw(start(), "1?22346"), "hold 1"), "23346")
    turn, _ = after(game, {"type": "answer", "choice": "throw", "dice": [2, 2, 3, 4, 6]}).position.turns
    assert (turn.end, turn.throws[0].hold) == ("zonk", ())


def random_step(chance, game, now):
    """Returns its kind, and its outcome."""
    position, kind = (
        game.position,
        chance.choice(["seen"] * 6 + ["move", "move", "photo", "total", "answer", "answer", "fix", "take"]),
    )
    if kind == "seen":
        return kind, decide_sighting(game, random_sighting(chance, position, now), now)
    if kind == "take":
        return "seen", decide_taking(game, chance.choice([0, 2, -2]), 0, now)
    if kind == "photo":
        dice = "".join(chance.choices("123456", k=chance.choice(position.next_sizes) or 1))
        return kind, decide_photo(game, sighting(dice, photo=True, at=now), now)
    if kind == "answer" and position.questions:
        asked = ask(position, chance.choice(list(position.questions)))
        action = {
            "type": "answer",
            "question": asked.id,
            **msgspec.to_builtins(chance.choice(list(asked.answers))),
        }
    elif kind == "fix" and position.last_place:
        turn = chance.choice([n for n, each in enumerate(position.turns) if each.throws][-4:])
        dice = position.turns[turn].throws[-1].dice
        action = fix(
            turn, len(position.turns[turn].throws) - 1, "".join(chance.choices("123456", k=len(dice)))
        )
    else:
        kind, action = (
            ("total", total(chance.choice([0, 650])))
            if kind == "total"
            else ("move", random_move(chance, position))
        )
    return kind, decide(game, parse_action(action), now)


def played_at_random(seed, steps, log):
    chance = random.Random(seed)
    game = start(rules_of_any_variant(chance), ["Ann", "Bo", "Cy"], target=10**6, rounds=0)
    first = game
    for step in range(steps):
        try:
            kind, (events, decided) = random_step(chance, game, 1000 + 4.0 * step)
        except Refused:
            continue
        yield kind, game, decided
        game = decided
        log += events
    stored = msgspec.json.decode(msgspec.json.encode(log), type=list[Event])
    check_readings(game.position.rules, stored)
    again = audited(game.position.rules, first.position.roster, stored).position
    assert (again, again.rulings, again.sightings) == (
        game.position,
        game.position.rulings,
        game.position.sightings,
    )


@pytest.mark.parametrize("seed", range(40))
def test_in_any_mix_nothing_entered_changes_no_throw_counts_twice_and_each_sighting_is_stored_once(seed):
    kinds, log = set(), []
    for kind, before, game in played_at_random(seed, 90, log):
        kinds.add(kind)
        was, now = entered_in(before.position), entered_in(game.position)
        if kind == "seen":
            assert now == was
        elif kind != "fix":
            typed = [
                throw
                for throw in was["throws"]
                if kind != "answer" or throw in now["throws"] or not before.position.rulings.get(throw[0] - 1)
            ]
            assert [throw for throw in now["throws"] if throw in typed] == typed
        totals_then, totals_now = (
            [turn.typed_points for turn in each["turns"] if turn.typed_points is not None]
            for each in (was, now)
        )
        assert totals_now[: len(totals_then)] == totals_then
        seen = [
            throw.seen
            for turn in game.position.turns
            for throw in turn.throws
            if game.position.sighting_of(throw)
        ]
        assert seen == sorted(set(seen))
        ids = [item.id for turn in game.position.turns for item in (turn, *turn.throws)]
        assert len(ids) == len(set(ids))
    stored = [each.id for event in log for each in event.edit.sightings]
    assert (len(stored), {"seen", "move"} <= kinds) == (len(set(stored)), True)


def test_storage_grows_linearly_while_no_question_is_answered():
    game, sizes = start(target=10**6), []
    for step in range(240):
        seen = sighting(["11234?5", "22346", "2346"][step % 3], at=30.0 * step)
        events, game = decide_sighting(game, seen, seen.at)
        sizes.append(len(msgspec.json.encode(events)))
    assert len(game.position.questions) > 100
    assert sum(sizes[-60:]) < 1.1 * sum(sizes[30:90]) < 60 * 2000


def test_the_same_dice_after_a_tapped_hold_are_another_throw():
    held = after(photographed(start(), "11155"), "hold 11155")
    assert thrown(photographed(held, "11155", at=1030)) == ["11155", "11155"]


def test_a_photo_of_one_die_is_for_the_roll_off_and_one_of_all_skips_it():
    rolling_off = new_game(FIVE_THOUSAND, ["Ann", "Bo"], roll_off=True)
    one, every = (photographed(rolling_off, dice) for dice in ("4", "11234"))
    assert (one.position.roster.roll_off, thrown(one)) == ((4,), [])
    assert (every.position.roster.roll_off, thrown(every)) == ((), ["11234"])


def insert(turn, roll, dice):
    return {"type": "insert_roll", "turn": turn, "roll": roll, "dice": [int(die) for die in dice]}


@pytest.mark.parametrize(
    ("sights", "change", "still_open"),
    [
        pytest.param(["12346", "1234?5"], fix(0, 1, "1236"), 0, id="its throw is corrected"),
        pytest.param(["12346", "1234?5"], fix(0, 0, "12336"), 1, id="another throw is corrected"),
        pytest.param(["11152", "34", "5|34"], fix(0, 1, "346"), 0, id="a late die's throw is corrected"),
        pytest.param(["11524", "3|1124"], insert(0, 1, "15"), 0, id="the next throw is written in"),
        pytest.param(["11234?5"], insert(0, 0, "22255"), 0, id="a throw is written in before it"),
        pytest.param(["11234?5"], "256", 1, id="the next throw is typed"),
    ],
)
def test_a_change_to_its_turn_settles_a_question_if_it_says_what_was_asked(sights, change, still_open):
    game = saw(start(), *sights)
    assert (len(game.position.questions), len(after(game, change).position.questions)) == (1, still_open)


def test_a_photo_of_the_next_throw_leaves_a_question_open():
    game = photographed(saw(start(), "11234?5"), "256")
    assert (thrown(game), len(game.position.questions)) == (["11234", "256"], 1)


def test_saying_whose_turn_it_is_settles_the_question_of_the_seat():
    game = start(players=("Ann", "Bo", "Cy"))
    for arm in (0.0, 2.1, -2.1):
        game = saw(game, "22346", arm=arm)
    game = saw(game, "12346", arm=2.1)
    assert first_question(game.position).request == "Is it Bo's turn?"
    assert not after(game, {"type": "set_current", "player": 0}).position.questions


def test_hindsight_does_not_reach_back_past_an_adjustment_and_nor_does_a_typed_throw():
    game = after(saw(start(), "2234?56"), adjust(1, 50))
    assert thrown(saw(game, "1246|5"))[0] == "22346"
    with pytest.raises(Refused, match="Bo has 5 dice to throw"):
        after(game, "1246")


@pytest.mark.parametrize("change", [fix(0, 0, "11236"), {"type": "answer", "choice": "throw"}])
def test_putting_an_old_turn_right_leaves_the_latest_open_to_hindsight(change):
    game = saw(start(), "11234?5", "22346", "22346", "2234?56")
    oldest = ask(game.position, min(game.position.questions)).id
    game = after(game, change | ({"question": oldest} if change["type"] == "answer" else {}))
    assert thrown(saw(game, "1246|5"))[3:] == ["22356", "1246"]


def test_the_reading_that_a_typed_throw_put_on_the_sheet_stays_in_question_as_the_first_answer():
    game = after(saw(start(), "2234?56"), "1246")
    answers = [reply.dice for reply in first_question(game.position).question.answers]
    assert answers == [(2, 2, 3, 5, 6), (2, 2, 3, 4, 6)]


def test_a_late_die_that_a_typed_throw_put_on_the_sheet_can_be_answered_off_it():
    game = after(saw(start(), "11524", "34", "1|34"), "25")
    assert thrown(game) == ["11245", "134", "25"]
    *earlier, typed = thrown(after(game, {"type": "answer", "choice": "ignore"}))
    assert ("134" in earlier, typed) == (False, "25")


def test_typed_dice_answer_the_question_on_a_throw_that_came_in_two_parts():
    game = after(saw(start(), "2234?5", "6|2234"), "22356")
    assert (thrown(game), game.position.questions) == (["22356"], {})


@pytest.mark.parametrize(
    ("seen", "typed", "throws"),
    [
        pytest.param("22346", "22356", ["22346", "22356"], id="they can be the next throw"),
        pytest.param("11234", "11235", ["11235"], id="they cannot"),
    ],
)
def test_typed_dice_overrule_a_die_that_was_all_but_sure_only_if_they_are_no_next_throw(seen, typed, throws):
    cocked = sighting(seen, cocked=True, at=1000)
    all_but_sure = ((4, 0.999), (5, 0.001))
    dice = tuple(replace(die, chances=all_but_sure) if die.value == 4 else die for die in cocked.dice)
    game = decide_sighting(start(), replace(cocked, dice=dice), 1000).game
    assert thrown(after(game, typed)) == throws


def test_a_correction_to_the_dice_that_were_guessed_settles_them_too():
    game = saw(start(), "2346")
    [guess] = thrown(game)
    game = after(game, fix(0, 0, guess))
    assert game.position.questions == {}
    assert thrown(saw(game, "2334|5"))[0] == guess != "23456"


@pytest.mark.parametrize("confirm", [{"type": "answer", "choice": "throw"}, fix(0, 0, "11355")])
def test_a_throw_that_a_person_has_confirmed_keeps_its_late_die(confirm):
    game = saw(after(saw(start(), "1155?6", "3|1155"), confirm), "22346")
    assert (thrown(game), game.position.questions) == (["11355", "22346"], {})


def test_a_typed_throw_can_be_corrected_to_the_same_dice():
    assert thrown(after(start(), "11234", fix(0, 0, "11234"))) == ["11234"]
