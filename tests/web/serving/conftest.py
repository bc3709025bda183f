import pytest

from tests.support.running import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests here that look only at games of their own, and do not stop it."""
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running
