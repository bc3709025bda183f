from types import SimpleNamespace

import pytest

from vision.sources import browser, capture, live


@pytest.fixture
def clock(monkeypatch):
    """The live cameras' clock, which moves only when a test adds to its `now`."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    for module in (browser, capture, live):
        monkeypatch.setattr(module, "time", clock)
    return clock
