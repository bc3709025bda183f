"""The throws that a game of format 1 or 2 had waiting behind a question."""

from dataclasses import replace

from scorer.game.format2 import OldSighting
from scorer.play.decisions import decide_waiting
from scorer.referee.asking import ask
from tests.support.playing import after, digits, start, thrown


def old(dice, at, aside="", **details):
    return OldSighting(digits(dice), digits(aside), at=at, **details)


def caught_up(*waiting):
    """Ann has zonked, and Bo's throw is the first of those that wait."""
    return decide_waiting(replace(after(start(), "22346"), waiting=waiting)).game


def in_question(game):
    return [ask(game.position, id).question.dice for id in game.position.questions]


def test_a_throw_that_was_typed_goes_on_the_sheet_as_typed():
    game = caught_up(old("11245", 100), old("256", 110, typed=True))
    assert thrown(game) == ["22346", "11245", "256"]
    assert (game.position.last_throw.seen, game.position.last_throw.typed_at) == (None, 110)


def test_a_typed_throw_that_does_not_fit_is_asked_about_and_no_late_die_changes_it():
    game = caught_up(old("23346", 100), old("1246", 110, typed=True), old("1", 115, "1246"))
    assert in_question(game) == [(2, 3, 3, 4, 6), (1, 2, 4, 6), (1,)]


def test_dice_that_are_passed_over_are_asked_about_and_a_late_die_is_not():
    game = caught_up(old("23346", 100), old("2346", 130), old("1", 135, "2346"), old("3", 200, odds=-9))
    assert (thrown(game)[1:], in_question(game)) == (["23346", "12346"], [(2, 3, 3, 4, 6), (3,)])


def test_a_question_on_dice_that_were_passed_over_keeps_its_answers():
    game = caught_up(old("23346", 100), old("22346", 130, odds=0))
    latest = ask(game.position, max(game.position.questions))
    assert list(latest.answers.values()) == ["Not a throw", "Ann threw 2-2-3-4-6"]
