import pytest

from tests.support.client import Client
from web.live.dashboard import House


@pytest.fixture
def house(tmp_path):
    house = House.open(tmp_path)
    yield house
    house.close()


@pytest.fixture
def client(house):
    return Client(house)
