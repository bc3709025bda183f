import pytest

from web.storage.summaries import Listed, Summary, results_of


@pytest.mark.parametrize(("won_at", "count"), [(1.7e9, 1), (-1, 0), (1.7e19, 0)])
def test_a_win_at_a_time_that_has_no_date_counts_in_no_standings(won_at, count):
    summary = Summary("Zonk", [("Ann", 900), ("Bo", 0)], "Ann", won_at, False, "")
    assert len(results_of([Listed("0badc0de", 0, summary)])) == count
