import pytest

from tests.support.client import Client
from web.live.dashboard import Dashboard


def pytest_configure(config):
    config.addinivalue_line("markers", "in_memory: the dashboard has no folder, so nothing waits for a disk")


@pytest.fixture
def dashboard(request):
    in_memory = request.node.get_closest_marker("in_memory")
    dashboard = Dashboard(None if in_memory else request.getfixturevalue("tmp_path"))
    yield dashboard
    dashboard.close()


@pytest.fixture
def client(dashboard):
    return Client(dashboard)
