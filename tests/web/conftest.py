import pytest

from tests.support.client import Client
from web.live.dashboard import Dashboard


@pytest.fixture
def dashboard(tmp_path):
    dashboard = Dashboard(tmp_path)
    yield dashboard
    dashboard.close()


@pytest.fixture
def client(dashboard):
    return Client(dashboard)
