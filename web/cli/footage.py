"""Commands that read photos and footage."""

import itertools
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from scorer.errors import Malformed, Refused
from scorer.game.game import new_game
from scorer.game.position import Position
from scorer.reports.narration import result_of
from scorer.rules.settings import Rules
from scorer.text import names_in
from web.cli.common import as_usage_error, json_option, optional_rules_option, printable, say
from web.cli.own_dice import dice_file_option, reader_with

if TYPE_CHECKING:
    from vision.arrays import Picture
    from vision.images import Upload
    from vision.reader.reader import Reader
    from vision.reader.reading import Reading
    from vision.sources.camera import Frame
    from vision.sources.capture import CapturedCamera
    from vision.throws.observation import Observation
    from web.live.comparison import Comparison, Reference

_BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # white space and byte-order marks, in any encoding


def _in_words(reading: "Reading") -> str:
    doubt = f"  (unsure. {reading.doubt})" if reading.doubt else ""
    values = [*map(str, reading.values), *"?" * len(reading.unknown)]
    return "-".join(values) + doubt if values else "no dice"


def _complain(message: str) -> None:
    click.echo(printable(message), err=True)


def _readings(
    reader: "Reader", paths: Iterable[Path]
) -> Iterator[tuple[Path, "tuple[Upload, Reading] | str"]]:
    """Each photo with its reading, or with what is wrong with it."""
    from vision.images import ImageError, load_photo, photos_in

    files, any_folder = list[Path](), False
    for path in paths:
        try:
            found = photos_in(path) if path.is_dir() else [path]
        except OSError as error:
            yield path, f"It cannot be opened: {error.strerror}."
            continue
        if not found:
            yield path, "The folder has no photos in it."
        files, any_folder = files + found, any_folder or found != [path]
    for file in tqdm(files, unit="photo", leave=False, disable=not any_folder):
        try:
            photo = load_photo(file)
        except ImageError as error:
            outcome: tuple[Upload, Reading] | str = str(error)
        else:
            outcome = photo, reader.read(photo.picture)
        with tqdm.external_write_mode():
            yield file, outcome


def _annotate(folder: Path, file: Path, picture: "Picture", reading: "Reading") -> None:
    from vision.drawing import marked
    from vision.images import as_jpeg

    folder.mkdir(parents=True, exist_ok=True)
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    copies = (folder / f"{file.stem}{suffix}.jpg" for suffix in suffixes)
    free = next(copy for copy in copies if not copy.exists())
    free.write_bytes(as_jpeg(marked(picture, reading.found), quality=90))


@click.command()
@json_option
@dice_file_option
@click.option("--annotate", type=click.Path(file_okay=False, path_type=Path), help="Save marked copies here.")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path), metavar="PATH..."
)
def read(as_json: bool, dice_file: Path | None, annotate: Path | None, paths: tuple[Path, ...]) -> None:
    """Read the dice in photos, or in folders of them."""
    from web.formats.state import reading_json
    from web.live.coordinates import enlarged

    failed = False
    for file, outcome in _readings(reader_with(dice_file), paths):
        if isinstance(outcome, str):
            failed = True
            _complain(f"{file}: {outcome}")
            if as_json:
                say(True, {"file": str(file), "error": outcome}, "")
            continue
        photo, reading = outcome
        say(
            as_json,
            {"file": str(file), **reading_json(enlarged(reading, photo.shrink))},
            f"{printable(str(file))}: {_in_words(reading)}",
        )
        try:
            if annotate:
                _annotate(annotate, file, photo.picture, reading)
        except OSError as error:
            failed = True
            _complain(f"{file}: its marked copy cannot be saved in {annotate}: {error.strerror}.")
    raise SystemExit(failed)


def _live_frames(camera: "CapturedCamera") -> Iterator["Frame"]:
    """Once a camera has worked, its troubles are told and waited out. Until then they are errors."""
    from vision.sources.camera import CameraError
    from vision.sources.main_thread import run_errands

    began, worked, trouble = time.monotonic(), False, ""
    while True:
        run_errands(0)
        if frame := camera.read(0.2):
            worked, trouble = True, ""
            yield frame._replace(t=frame.t - began)
        elif camera.trouble and not worked:
            raise CameraError(camera.trouble)
        elif camera.trouble not in ("", trouble):
            _complain(trouble := camera.trouble)


def _past_damage(file: Path, damage: list[str]) -> Iterator["Frame | Observation"]:
    """A file's footage. What is wrong with it goes into `damage`, to be told once the rest is scored."""
    from vision.sources.video import DamagedVideo
    from web.formats.minutes import footage_in

    try:
        yield from footage_in(file)
    except DamagedVideo as error:
        damage.append(str(error))


def _report_damage(damage: list[str]) -> None:
    if damage:
        raise click.ClickException(printable(damage[0]))


def _frames_of(source: str, damage: list[str], stack: ExitStack) -> Iterable["Frame | Observation"]:
    """A file's come as fast as they can be read. A camera is closed with the `stack`."""
    from vision.sources.camera import CameraError
    from vision.sources.stream import Stream, stream_name
    from vision.sources.webcam import Webcam

    for kind in (Webcam, Stream):
        if kind.takes(source):
            return _live_frames(stack.enter_context(closing(kind(source))))
    if "://" in source:
        raise CameraError(f"{stream_name(source)} is not an rtsp, http or https stream.")
    return _past_damage(Path(source), damage)


@click.command()
@json_option
@dice_file_option
@click.argument("source")
def watch(as_json: bool, dice_file: Path | None, source: str) -> None:
    """Report each throw as it comes to rest. SOURCE: a camera number, stream URL, video or folder."""
    from web.live.replay import Commentary
    from web.live.scorekeeper import Scorekeeper

    def report(t: float, reading: "Reading") -> None:
        record = {"t": round(t, 2), "values": reading.values, "sure": reading.sure}
        record |= {"unknown": len(reading.unknown)} if reading.unknown else {}
        say(as_json, record, f"{t:8.2f} s  {_in_words(reading)}")

    reader, failed, damage = reader_with(dice_file), False, list[str]()
    try:
        if not source.isdigit() and Path(source).is_dir():
            for index, (file, outcome) in enumerate(_readings(reader, [Path(source)])):
                if isinstance(outcome, str):
                    failed = True
                    _complain(f"{file}: {outcome}")
                elif outcome[1].found:
                    report(index, outcome[1])
        else:
            commentary = Commentary(lambda seen: report(seen.t, seen.thrown))
            with ExitStack() as stack:
                Scorekeeper(reader, commentary).watch(_frames_of(source, damage, stack))
    except BrokenPipeError:
        raise  # as after `| head`, which Click ends quietly
    except OSError as error:
        raise click.ClickException(printable(str(error))) from None
    except KeyboardInterrupt:
        sys.stdout.flush()
        os._exit(failed)  # Python's own way out aborts if a camera's thread is still inside its driver
    _report_damage(damage)
    raise SystemExit(failed)


def _yardstick(export: Path, video: Path) -> tuple["Reference", float]:
    """Returns what the video should give, and the time on the game's clock at which it begins."""
    from vision.sources.film import label_of
    from web.formats.exports import MOST_EXPORT_BYTES, import_json
    from web.live.comparison import reference_for

    film = label_of(video) if video.is_file() else None
    try:
        with export.open("rb") as file:
            data = file.read(MOST_EXPORT_BYTES)
        if not data.lstrip(_BEFORE_JSON).startswith(b"{"):
            raise Malformed("It is not a JSON export. Give the file from “Export JSON”, and then the video.")
        return reference_for(*import_json(data), film), film.began if film else 0.0
    except (OSError, Refused) as error:
        cause = f"It cannot be opened: {error.strerror}." if isinstance(error, OSError) else error
        raise click.BadParameter(printable(f"{export}: {cause}"), param_hint="--against") from None


def _turn_in_words(position: Position, number: int) -> str:
    turn = position.turns[number]
    throws = ", ".join(position.spell(throw.dice) for throw in turn.throws)
    result = result_of(position.rules, turn, position.lines[number]) or "unfinished"
    return f"{position.name(turn.player)}: {throws}  {result}{'?' * (turn.id in position.doubtful_turns)}"


def _comparison_in_words(sheet: Position, comparison: "Comparison") -> list[str]:
    turns, right, missed, unfilmed = comparison
    lines = [
        f"Not given: turn {number + 1} of the sheet, {_turn_in_words(sheet, number)}" for number in missed
    ]
    lines += [f"Turns played before or after the film, and left out: {unfilmed:,}."] if unfilmed else []
    return [*lines, f"The film gives {right:,} of the sheet's {turns:,} turns ({100 * right // turns}%)."]


@click.command()
@json_option
@dice_file_option
@optional_rules_option
@click.option("--players", metavar="A,B,C", help="Names, in the order of their seats.")
@click.option(
    "--against",
    type=click.Path(readable=False, path_type=Path),
    metavar="EXPORT",
    help="Take the rules and players from a JSON export, and say how many of its turns the film gives.",
)
@click.argument("video", type=click.Path(readable=False, path_type=Path))
def replay(
    as_json: bool,
    dice_file: Path | None,
    rules: Rules | None,
    players: str | None,
    against: Path | None,
    video: Path,
) -> None:
    """Score a filmed game, or a saved minute, hands-free. Nobody answers its questions."""
    from vision.sources.camera import Frame
    from web.formats.state import state_json, turns_json
    from web.live.replay import Replay

    yardstick, began, damage = None, 0.0, list[str]()
    try:
        if against and rules is None and players is None:
            yardstick, began = _yardstick(against, video)
            run = Replay(yardstick.start)
        elif not against and rules and players is not None:
            with as_usage_error():
                run = Replay(new_game(rules, names_in(players)))
        else:
            raise click.UsageError("Give --rules and --players, or else --against, which has both.")
        reader = reader_with(dice_file)
        frames = (
            frame._replace(t=began + frame.t) if isinstance(frame, Frame) else frame
            for frame in _past_damage(video, damage)
        )
        game = run.run(reader, tqdm(frames, unit="frame", leave=False, disable=None))
    except OSError as error:
        raise click.ClickException(printable(str(error))) from None
    position = game.position
    lines = [_turn_in_words(position, number) for number in range(len(position.turns))]
    lines += [f"Question at {max(0, t - began):.1f} s: {text}" for t, text in run.asked]
    lines += [
        ", ".join(f"{position.name(p)} {score.total:,}" for p, score in enumerate(position.standing.scores))
    ]
    lines += [] if position.winner is None else [f"{position.name(position.winner)} wins."]
    record = {
        "state": state_json("replay", game),
        "turns": turns_json(position),
        "questions": len(run.asked),
        "settled": run.settled,
    }
    if yardstick:
        comparison = yardstick.measure(position)
        record["against"] = comparison._asdict()
        lines += _comparison_in_words(yardstick.sheet, comparison)
    say(as_json, record, "\n".join(lines))
    _report_damage(damage)
