from itertools import accumulate, groupby

import pytest

from vision.sources.pace import Pace


def frames(fps, seconds):
    """As the gaps between them."""
    return [1 / fps] * round(fps * seconds)


@pytest.mark.parametrize(
    ("gaps", "verdicts"),
    [
        (frames(1, 10), [False, True]),
        (frames(5.8, 10), [False, True]),
        (frames(6.2, 10), [False]),
        (frames(200, 10) + frames(3, 10), [False, True]),
        (frames(2, 3) + frames(15, 10), [False]),  # a slow start
        (frames(15, 10) + [2] + frames(15, 10), [False]),  # one hiccup
        (frames(8, 10) + [60] + frames(8, 10), [False]),  # a break
        (frames(8, 10) + [-500] + frames(3, 10), [False, True]),  # another phone's clock
        (frames(3, 10) + frames(7.5, 10), [False, True, False]),
        ((frames(5.5, 8) + frames(6.5, 8)) * 5, [False, True]),  # on the edge
    ],
)
def test_slow_is_said_once_and_only_while_it_lasts(gaps, verdicts):
    pace, said = Pace(), []
    for t in accumulate(gaps):
        pace.count(t)
        said.append(pace.slow)
    assert [slow for slow, _ in groupby(said)] == verdicts
