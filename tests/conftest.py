import pytest
from hypothesis import HealthCheck, settings

from tests.support.running import REAL

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def real():
    if not REAL.is_dir():
        pytest.skip("the real photos and clips are other people's, and are not in ../shared/real")
    return REAL
