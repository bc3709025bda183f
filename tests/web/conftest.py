import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from tests.support.client import Client
from tests.support.running import compiled_templates
from web.live.dashboard import Dashboard


@pytest.fixture(scope="session", autouse=True)
def _share_compiled_templates():
    with pytest.MonkeyPatch.context() as patch:
        cache = FileSystemBytecodeCache(compiled_templates().name)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture
def dashboard(tmp_path):
    dashboard = Dashboard(tmp_path)
    yield dashboard
    dashboard.close()


@pytest.fixture
def client(dashboard):
    return Client(dashboard)
