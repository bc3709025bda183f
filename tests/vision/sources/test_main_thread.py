from concurrent.futures import ThreadPoolExecutor

import pytest

from vision.sources import main_thread
from vision.sources.main_thread import on_main_thread, run_errands


@pytest.fixture(autouse=True)
def _on_macos(monkeypatch):
    monkeypatch.setattr(main_thread, "NEEDED", True)


def test_the_main_thread_does_not_wait_for_itself():
    assert on_main_thread(int, "7") == 7


def test_a_job_that_fails_raises_in_the_thread_that_asked():
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(on_main_thread, int, "seven")
        while not asked.done():
            run_errands(0.001)
    with pytest.raises(ValueError, match="seven"):
        asked.result()
