import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from tests.support.running import REAL, compiled_templates

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _share_compiled_templates():
    with pytest.MonkeyPatch.context() as patch:
        cache = FileSystemBytecodeCache(compiled_templates().name)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture
def real():
    if not REAL.is_dir():
        pytest.skip("the real photos and clips are other people's, and are not in ../shared/real")
    return REAL
