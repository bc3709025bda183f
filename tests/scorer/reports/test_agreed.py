import pytest

from tests.support.playing import after, new_rules, start


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            {"ending": "finish_round"},
            "Ending: the round is finished (was the first to bank the target wins at once).",
        ),
        ({"piggyback": True}, "Piggybacking: on (was off)."),
        ({"opening": 1000}, "Opening score: 1,000 (was none)."),
    ],
)
def test_a_new_rule_is_told_in_words(options, words):
    assert after(start(), new_rules(**options)).last.note == f"New rules from turn 1. {words}"
