import pytest

from scorer import FIVE_THOUSAND, KINGDOM_COME, WIMPOUT, ZILCH
from scorer.reports.scoring_table import scoring_table


@pytest.mark.parametrize(
    ("rules", "name", "points"),
    [
        (FIVE_THOUSAND, "The Big One", 1500),
        (KINGDOM_COME, "The 1-5 straight", 500),
        (ZILCH, "4 of a kind", 1200),  # four 6s
        (WIMPOUT, "The Sun with a pair", 60),
    ],
)
def test_a_row_has_the_name_that_its_game_uses(rules, name, points):
    assert {row.name: row.example.points for row in scoring_table(rules)}[name] == points
