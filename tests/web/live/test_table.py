"""What the pages are told of a table's camera."""

import pytest

from vision.sources.browser import BrowserCamera
from vision.sources.camera import Status
from web.live.watcher import Activity


@pytest.mark.in_memory
@pytest.mark.parametrize(
    ("reported", "asked", "shown"),
    [
        (Status.WATCHING, "test", Status.TESTING),
        (Status.WATCHING, "pause", Status.PAUSED),
        (Status.PAUSED, "pause test", Status.TESTING),
        (Status.PAUSED, "", Status.WATCHING),
        (Status.TESTING, "", Status.WATCHING),
        (Status.MOVING, "", Status.MOVING),
        (Status.STARTING, "test", Status.STARTING),  # no throw could be seen
        (Status.DISCONNECTED, "test", Status.DISCONNECTED),
        (Status.ENDED, "pause test", Status.ENDED),
    ],
)
def test_a_pause_or_a_test_shows_before_the_cameras_thread_has_heard_of_it(dashboard, reported, asked, shown):
    table = dashboard.table
    table.watcher.camera, table.watcher.activity = BrowserCamera(), Activity(reported)
    table.preferences.change(paused="pause" in asked)
    if "test" in asked:
        table.pad.start_test()
    assert table.camera_status == shown
