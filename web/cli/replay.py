"""`zonkcam replay`: a filmed game scored hands-free, and measured against its export if there is one."""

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
from web.cli.footage import past_damage, report_damage
from web.cli.own_dice import dice_file_option, reader_with

if TYPE_CHECKING:
    from web.live.comparison import Comparison, Reference


_BEFORE_JSON = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # white space and byte-order marks, in any encoding


def _reference_in(export: Path, video: Path) -> tuple["Reference", float]:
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
    doubt = "?" if turn.id in position.doubtful_turns else ""
    return f"{position.name(turn.player)}: {throws}  {result}{doubt}"


def _game_in_words(position: Position, questions: list[tuple[float, str]], began: float) -> list[str]:
    """Returns a line for each turn and each open question, and then the totals and any winner."""
    lines = [_turn_in_words(position, number) for number in range(len(position.turns))]
    lines += [f"Question at {max(0, t - began):.1f} s: {text}" for t, text in questions]
    scores = enumerate(position.standing.scores)
    lines.append(", ".join(f"{position.name(player)} {score.total:,}" for player, score in scores))
    if position.winner is not None:
        lines.append(f"{position.name(position.winner)} wins.")
    return lines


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

    reference, began, damage = None, 0.0, list[str]()
    try:
        if against and rules is None and players is None:
            reference, began = _reference_in(against, video)
            run = Replay(reference.start)
        elif not against and rules and players is not None:
            with as_usage_error():
                run = Replay(new_game(rules, names_in(players)))
        else:
            raise click.UsageError("Give --rules and --players, or else --against, which has both.")
        reader = reader_with(dice_file)
        frames = (
            frame._replace(t=began + frame.t) if isinstance(frame, Frame) else frame
            for frame in past_damage(video, damage)
        )
        game = run.run(reader, tqdm(frames, unit="frame", leave=False, disable=None))
    except OSError as error:
        raise click.ClickException(printable(str(error))) from None
    position = game.position
    lines = _game_in_words(position, run.asked, began)
    record = {
        "state": state_json("replay", game),
        "turns": turns_json(position),
        "questions": len(run.asked),
        "settled": run.settled,
    }
    if reference:
        comparison = reference.measure(position)
        record["against"] = comparison._asdict()
        lines += _comparison_in_words(reference.sheet, comparison)
    say(as_json, record, "\n".join(lines))
    report_damage(damage)
