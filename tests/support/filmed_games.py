"""Plays a game by the rules, films it, and checks what the camera and the referee make of the film."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace

import cv2

from scorer.game import decide_sighting, new_game, play
from scorer.holds import best_hold_leaving, dice_left, without
from scorer.log import advance
from scorer.referee import question
from vision.reader import shipped_reader
from vision.throws import ThrowDetector
from vision.training.filmer import Filmer
from web.pages.table_view import TableView
from web.sightings import sighting_of, wholeness


@dataclass
class Scene:
    """Footage up to a moment at which the game on the screen should equal `truth`."""

    frames: object
    truth: object
    incident: str = ""
    throws: int = 1


class Players:
    """They bank at varied stakes, and do not always hold all that they could."""

    def __init__(self, seed, rules, names, filmer, incidents=True, keep_aside=None):
        self.random, self.filmer, self.incidents = random.Random(seed), filmer, incidents
        self.manner = random.Random(f"manner {seed}")  # apart, so that the game is the same unfilmed
        self.keep_aside = seed % 4 < 2 if keep_aside is None else keep_aside
        self.game = new_game(rules, names)
        self.linger = 0.6, 1.6

    def _chance(self, share):
        return self.random.random() < share

    def _throw(self, dice, lost):
        film = self.filmer
        if self.manner.random() < 0.1:
            film.shake(self.manner.uniform(0.5, 3))
        if self.manner.random() < 0.05:
            film.change_light()
        if lost:
            yield from film.throw(dice[1:])
            yield from film.wait(self.manner.uniform(2, 4))
        yield from film.throw(dice[:1] if lost else dice, late=len(dice) > 1 and self.manner.random() < 0.08)
        yield from film.wait(self.manner.uniform(*self.linger))
        if self.manner.random() < 0.06:
            yield from film.nudge()
        if self.manner.random() < 0.06:
            yield from film.cover(self.manner.uniform(0.2, 1.5))

    def _before_throw(self, hold):
        film = self.filmer
        if hold and self.keep_aside:
            yield from film.set_aside(hold)
        elif hold:
            yield from film.pick_up(hold)
        yield from film.pick_up(aside_too=not hold)
        yield from film.wait(self.manner.uniform(0.4, 0.9))

    def _fiddle(self):
        count = self.manner.choice([1, 1, 2])
        values = [die.value for die in self.filmer.loose][:count]
        yield from self.filmer.pick_up(values)
        yield from self.filmer.throw([self.manner.randint(1, 6) for _ in values])
        yield from self.filmer.wait(1.5)

    def _choose_hold(self, position):
        hold = position.holds[0] if self._chance(0.6) else self.random.choice(position.holds)
        if self.keep_aside:
            return hold.dice
        # Of dice that are taken out of view, a camera can know only how many there were.
        left = dice_left(position.rules, position.pending.dice, hold.dice)
        return best_hold_leaving(position.rules, position.pending.dice, left).dice

    def _banks(self, position, nerve):
        clears = len(position.holds[0].dice) == len(position.pending.dice)
        total = position.standing.scores[position.current].total + position.bankable
        if position.why_no_bank or (position.to_beat and total <= position.to_beat):
            return False
        if clears:
            return self.incidents and self._chance(0.2)
        return position.bankable >= nerve or total >= position.rules.target

    def scenes(self):
        incident, hold, nerve = "", (), 300
        yield Scene(self.filmer.wait(0.5), self.game, throws=0)
        while (position := self.game.position).current is not None:
            dice = [self.random.randint(1, 6) for _ in range(position.dice_to_throw)]
            lost = self.incidents and not incident and len(dice) > 1 and self._chance(0.025)
            self.game = play(self.game, {"type": "roll", "dice": dice}, now=self.filmer.t)

            def frames(hold=hold, dice=dice, lost=lost):
                yield from self._before_throw(hold)
                yield from self._throw(dice, lost)

            yield Scene(frames(), self.game, "lost die" if lost else incident, 1 + lost)
            seen, position, incident, hold = self.game, self.game.position, "", ()
            if position.pending and not self._banks(position, nerve):
                held = self._choose_hold(position)
                self.game = play(self.game, {"type": "hold", "dice": held})
                hold = held if without(position.pending.dice, held) else ()
                continue
            if position.pending:
                clears = len(position.holds[0].dice) == len(position.pending.dice)
                incident = "bank after a clear" if clears else ""
                self.game = play(self.game, {"type": "bank"})
            nerve = self.random.choice([150, 250, 300, 350, 450, 600])
            if self.incidents and self._chance(0.06):
                yield Scene(self._fiddle(), seen, "fiddling")


def _outline(game):
    position = game.position
    turns = [(turn.player, [throw.dice for throw in turn.throws], turn.end) for turn in position.turns[-3:]]
    return len(position.turns), turns, position.stake, [score.total for score in position.standing.scores]


@dataclass
class Referee:
    """Watches the scenes as the live table does, and stands in for the players' fingers."""

    game: object
    tally: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)

    def __post_init__(self):
        self.detector = ThrowDetector(shipped_reader())
        self.reports = 0
        self.wrong_turns = set()

    def watch(self, frames):
        for t, picture in frames:
            if seen := self.detector.feed(t, picture, wholeness(self.game.position)):
                self.reports += 1
                self.game = advance(self.game, decide_sighting(self.game, sighting_of(seen, t), t))

    def _one_tap(self):
        """Everything that the table view offers for putting the last throw right."""
        view, position = TableView(self.game), self.game.position
        if view.question:
            return [{"type": "answer", "choice": choice} for choice in view.question.answers]
        taps = [{"type": "discard_roll", "turn": position.last_throw[0], "roll": position.last_throw[1]}]
        if view.inferred_clear:
            turn, roll = view.inferred_clear
            taps.append({"type": "split_turn", "turn": turn, "roll": roll, "shift": True})
        return taps

    def _is_right(self, game, scene):
        return _outline(game) == _outline(scene.truth) and not game.position.waiting

    def judge(self, scene, filmer):
        self.reports = 0
        self.watch(scene.frames)
        if not self._is_right(self.game, scene) or self.detector.moving:
            self.watch(filmer.wait(1.2))  # a short throw waits for late dice; the players would glance up
        position, turn = self.game.position, len(scene.truth.position.turns) - 1
        asked, right = question(position), self._is_right(self.game, scene)
        # A die that arrives very late is reported by itself, and the referee joins it to its throw.
        self.tally["invented"] += 0 if right else max(0, self.reports - scene.throws)
        if scene.incident:
            self.tally[scene.incident, "handled" if right else "asked" if asked else "silently wrong"] += 1
        else:
            self.tally["throws"] += scene.throws
            self.tally["questions"] += bool(asked)
        if right:
            return
        repaired = (
            any(self._is_right(play(self.game, tap), scene) for tap in self._one_tap())
            if self.game.version
            else False
        )
        if scene.incident:
            self.tally[scene.incident, "not repaired by one tap"] += not repaired
        else:
            self.wrong_turns.add(turn)
        if not (scene.incident and repaired):
            self.faults.append(
                (
                    round(filmer.t, 1),
                    scene.incident,
                    asked and asked.text,
                    position.waiting,
                    _outline(self.game),
                    _outline(scene.truth),
                )
            )
        # The table puts a mistake right before it plays on, so that one mistake counts once.
        taps = (play(self.game, tap) for tap in (self._one_tap() if repaired else []))
        self.game = next((game for game in taps if self._is_right(game, scene)), None) or replace(scene.truth)


def measure(seed, rules, names=("Ann", "Bo"), fps=None, incidents=True):
    """Film one game and score it hands-free. Returns the tally and a description of each fault."""
    filmer = Filmer(seed, fps=fps or (30, 15, 24, 8, 60, 12, 30, 20, 10, 15)[seed % 10])
    players = Players(seed, rules, names, filmer, incidents)
    referee = Referee(players.game)
    for scene in players.scenes():
        referee.judge(scene, filmer)
    referee.tally.update(turns=len(players.game.position.turns), wrong_turns=len(referee.wrong_turns))
    return referee.tally, referee.faults


def write_video(file, frames, fps, codec="mp4v"):
    writer = None
    for _, picture in frames:
        writer = writer or cv2.VideoWriter(
            str(file), cv2.VideoWriter.fourcc(*codec), fps, picture.shape[1::-1]
        )
        writer.write(picture)
    writer.release()
    return file
