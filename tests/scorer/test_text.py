import pytest

from scorer.dice import parse_dice
from scorer.errors import Malformed
from scorer.text import checked_name, names_in, parse_number


@pytest.mark.parametrize(
    "text",
    [
        "11524",
        "1 1 5 2 4",
        "1,1,5,2,4",
        " 1-1-5-2-4 ",
        "１１５２４",
        "1/1/5/2/4",
        "1 | 1 | 5 | 2 | 4",
        "1+1+5+2+4",
        "1—1—5—2—4",
        "[1, 1, 5, 2, 4]",
        "1、1、5、2、4",
    ],
)
def test_dice_as_people_type_them(text):
    assert parse_dice(text) == (1, 1, 2, 4, 5)


@pytest.mark.parametrize("text", ["10000", "10,000", "10 000", "10\u202f000", " 10_000 ", "10.000"])
def test_numbers_as_people_type_them(text):
    assert parse_number(text, "Target") == 10000


@pytest.mark.parametrize("text", ["", "ten", "10.5", "0.500", "1.000,000", "1,5", "1e4", "9" * 5000])
def test_doubtful_numbers_are_not_guessed_at(text):
    with pytest.raises(Malformed, match="Target must be a whole number"):
        parse_number(text, "Target")


@pytest.mark.parametrize("name", ["", "a\nb", "\x1b[2J", "\u202eevil", "\ud800", "x" * 41])
def test_unusable_names(name):
    with pytest.raises(Malformed):
        checked_name(name)


@pytest.mark.parametrize(
    "name", ["\u200b", "\u200d \u2060", "\u3164", "\u2800", "\ufeff", "\xad", "\ufe0f", "\u0301"]
)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Malformed, match="can be seen"):
        checked_name(name)


@pytest.mark.parametrize("name", ["🎲", "👩\u200d🚀", "❤\ufe0f", "می\u200cنا", "?"])
def test_a_name_keeps_the_invisible_characters_that_shape_it(name):
    assert checked_name(name) == name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("Ann;Bo; ", ["Ann", "Bo"]),
        ("小明，小红、小李", ["小明", "小红", "小李"]),
        ("Mary Ann & Bo", ["Mary Ann & Bo"]),
    ],
)
def test_several_names_in_one_field(text, names):
    assert names_in(text) == names


def test_a_name_may_have_forty_characters():
    assert checked_name("x" * 40) == "x" * 40


@pytest.mark.parametrize(
    ("text", "cause"), [(" , ", "No dice were given"), ("123456123", "9 dice, and no game has more than 8")]
)
def test_too_few_or_too_many_dice_are_named_as_that(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse_dice(text)
