"""The thread that reads a webcam or a stream. This camera gives only what a test puts in its queues."""

from contextlib import closing
from queue import SimpleQueue

from tests.support.running import eventually
from vision.sources.camera import CameraError, Status
from vision.sources.capture import CapturedCamera


class Driven(CapturedCamera):
    """Each opening has a queue of its own, in which it hangs."""

    def __init__(self):
        self.openings, self.released, self.pauses = [], [], []
        super().__init__("driven", "The camera")
        self._closed.wait = self.pauses.append

    def _pictures(self):
        self.openings.append(queue := SimpleQueue())
        try:
            while not isinstance(step := queue.get(), CameraError):
                yield step
            raise step
        finally:
            self.released.append(queue)

    def opening(self, number):
        return eventually(lambda: self.openings[number:])[0]

    def close(self):
        self._closed.set()
        for queue in self.openings:
            queue.put(None)
        super().close()


def test_a_driver_that_hangs_is_replaced_once_and_what_it_gives_later_is_dropped(clock):
    with closing(Driven()) as camera:
        hung = camera.opening(0)
        clock.now += 60
        assert (camera.read(0), camera.status) == (None, Status.DISCONNECTED)
        assert camera.trouble.startswith("The camera does not answer")
        camera.opening(1)
        hung.put("a stale picture")
        eventually(lambda: camera.released)
        assert (camera.read(0), len(camera.openings)) == (None, 2)


def test_a_camera_that_works_is_never_taken_for_hung(clock):
    with closing(Driven()) as camera:
        for clock.now in (0, 40, 80):
            camera.opening(0).put("a picture")
            eventually(lambda: camera._newest)
            assert (camera.read(0).view, camera.status) == (1, Status.WATCHING)


def test_a_camera_that_drops_out_is_opened_again_after_a_pause_with_no_complaint(clock):
    with closing(Driven()) as camera:
        for step in ("a picture", CameraError("it hung up")):
            camera.opening(0).put(step)
        camera.opening(1)
        assert (camera.status, camera.trouble, len(camera.pauses)) == (Status.WATCHING, "", 1)
