"""`zonkcam watch`: each throw as it comes to rest, with no game."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from web.cli.common import complain, json_option, printable, say
from web.cli.footage import past_damage, report_damage
from web.cli.own_dice import dice_file_option, reader_with
from web.cli.photos import Unreadable, in_words, readings_of

if TYPE_CHECKING:
    from vision.reader.reading import Reading
    from vision.sources.camera import Frame
    from vision.sources.capture import CapturedCamera
    from vision.throws.observation import Observation


_FRAME_WAIT_SECONDS = 0.2  # before looking for trouble, and for Ctrl-C, which Windows sees only between waits


def _live_frames(camera: "CapturedCamera") -> Iterator["Frame"]:
    """Yields a camera's frames for ever, timed from now.

    Once the camera has worked, its troubles are told and waited out. Until then they are errors.
    """
    from vision.sources.camera import CameraError
    from vision.sources.main_thread import run_errands

    began, worked, trouble = time.monotonic(), False, ""
    while True:
        run_errands(0)
        if frame := camera.read(_FRAME_WAIT_SECONDS):
            worked, trouble = True, ""
            yield frame._replace(t=frame.t - began)
        elif camera.trouble and not worked:
            raise CameraError(camera.trouble)
        elif camera.trouble not in ("", trouble):
            trouble = camera.trouble
            complain(trouble)


def _frames_of(source: str, damage: list[str], stack: ExitStack) -> Iterable["Frame | Observation"]:
    """Returns a source's frames. A file's come as fast as they can be read. The `stack` closes a camera."""
    from vision.sources.camera import CameraError
    from vision.sources.stream import Stream, stream_name
    from vision.sources.webcam import Webcam

    for kind in (Webcam, Stream):
        if kind.takes(source):
            return _live_frames(stack.enter_context(closing(kind(source))))
    if "://" in source:
        raise CameraError(f"{stream_name(source)} is not an rtsp, http or https stream.")
    return past_damage(Path(source), damage)


@click.command()
@json_option
@dice_file_option
@click.argument("source")
def watch(as_json: bool, dice_file: Path | None, source: str) -> None:
    """Report each throw as it comes to rest. SOURCE: a camera number, stream URL, video or folder."""
    from vision.throws.footage import throws_in

    def report(t: float, reading: "Reading") -> None:
        record = {"t": round(t, 2), "values": reading.values, "sure": reading.sure}
        record |= {"unknown": len(reading.unknown)} if reading.unknown else {}
        say(as_json, record, f"{t:8.2f} s  {in_words(reading)}")

    reader, failed, damage = reader_with(dice_file), False, list[str]()
    try:
        if not source.isdigit() and Path(source).is_dir():
            for number, result in enumerate(readings_of(reader, [Path(source)])):
                if isinstance(result, Unreadable):
                    failed = True
                    complain(f"{result.file}: {result.cause}")
                elif result.reading.found:
                    report(number, result.reading)
        else:
            with ExitStack() as stack:
                for seen in throws_in(_frames_of(source, damage, stack), reader):
                    report(seen.t, seen.thrown)
    except BrokenPipeError:
        raise  # as after `| head`, which Click ends quietly
    except OSError as error:
        raise click.ClickException(printable(str(error))) from None
    except KeyboardInterrupt:
        sys.stdout.flush()
        os._exit(failed)  # Python's own way out aborts if a camera's thread is still inside its driver
    report_damage(damage)
    raise SystemExit(failed)
