"""How films are described."""

import pytest

from web.pages.films.routes import file_size, running_time


@pytest.mark.parametrize(("seconds", "told"), [(59, "59 s"), (60, "1 min"), (5400, "90 min")])
def test_a_films_length(seconds, told):
    assert running_time(seconds) == told


def test_a_thousand_megabytes_are_a_gigabyte():
    assert [file_size(size) for size in (999 * 10**6, 10**9)] == ["999 MB", "1 GB"]
