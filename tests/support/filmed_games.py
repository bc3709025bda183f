"""Plays a game by the rules, films it, and compares it with what `replay` makes of the film."""

import random
from collections import Counter
from difflib import SequenceMatcher

import cv2

from scorer.game.game import new_game
from scorer.variants.sun import SUN
from tests.support.filmer import Filmer
from tests.support.playing import play
from vision.reader.reader import shipped_reader
from web.formats.state import turns_json
from web.live.replay import Replay


def _value(filmed):
    return SUN if filmed == -3 else abs(filmed)


def _as_filmed(hold, dice):
    left = list(dice)
    return [left.pop([*map(_value, left)].index(value)) for value in hold]


class Players:
    """They bank at varied stakes, and do not always hold all that they could."""

    def __init__(self, seed, rules, names, filmer, incidents=True, keep_aside=None, cups=None):
        self.random, self.filmer, self.incidents = random.Random(seed), filmer, incidents
        self.manner = random.Random(f"manner {seed}")  # apart, so that the game is the same unfilmed
        self.keep_aside = seed % 4 < 2 if keep_aside is None else keep_aside
        self.cups = {seed % 3} if cups is None else cups  # the players who use one
        self.game = new_game(rules, names)
        self.linger = 0.6, 1.6

    def _chance(self, share):
        return self.random.random() < share

    def _throw(self, dice, lost, cup):
        film = self.filmer
        if self.manner.random() < 0.1:
            film.shake(self.manner.uniform(0.5, 3))
        if self.manner.random() < 0.05:
            film.change_light()
        if lost:
            yield from film.throw(dice[1:])
            yield from film.wait(self.manner.uniform(2, 4))
            yield from film.throw(dice[:1])
        elif cup:
            yield from film.slam(dice)
        else:
            yield from film.throw(dice, late=len(dice) > 1 and self.manner.random() < 0.08)
        yield from film.wait(self.manner.uniform(*self.linger))
        if self.manner.random() < 0.06:
            yield from film.nudge()
        if self.manner.random() < 0.06:
            yield from film.cover(self.manner.uniform(0.2, 1.5))

    def _before_throw(self, hold, fresh):
        film = self.filmer
        if hold and self.keep_aside:
            yield from film.set_aside(hold)
        elif hold:
            yield from film.pick_up(hold)
        yield from film.pick_up(aside_too=fresh)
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
            return hold
        # Of dice that are taken out of view, a camera can know only how many there were.
        return next(other for other in position.holds if other.then.dice == hold.then.dice)

    def _banks(self, position, nerve):
        clears = position.variant.bank_option(position.holds).clears
        total = position.standing.scores[position.current].total + position.bankable
        if position.why_no_bank or (position.to_beat and total <= position.to_beat):
            return False
        if clears:
            return self.incidents and self._chance(0.2)
        return position.bankable >= nerve * position.rules.step / 50 or total >= position.rules.target

    def frames(self):
        """The whole game's film. `game` is the truth once it has run out."""
        hold, aside, nerve = [], [], 300
        yield from self.filmer.wait(0.5)
        while (position := self.game.position).current is not None:
            dice = [self.random.randint(1, 6) for _ in range(position.dice_to_throw)]
            if SUN in position.variant.faces and min(aside, default=0) >= 0:
                dice[0] = -dice[0]
            lost = self.incidents and len(dice) > 1 and self._chance(0.025)
            self.game = play(self.game, {"type": "roll", "dice": list(map(_value, dice))}, now=self.filmer.t)
            self.filmer.sit(position.current)
            yield from self._before_throw(hold, fresh=not aside)
            yield from self._throw(dice, lost, position.current in self.cups)
            position, hold = self.game.position, []
            if position.throws and not position.pending:  # it was void
                continue
            if position.pending and not self._banks(position, nerve):
                held = self._choose_hold(position)
                self.game = play(self.game, {"type": "hold", "dice": held.dice})
                hold = [] if held.clears else _as_filmed(held.dice, dice)
                aside = aside + hold if hold else []
                continue
            aside = []
            if position.pending:
                self.game = play(self.game, {"type": "bank"})
            nerve = self.random.choice([150, 250, 300, 350, 450, 600])
            if self.incidents and self._chance(0.06):
                yield from self._fiddle()
            if self.game.position.current is not None and self.manner.random() < 0.4:
                yield from self.filmer.sweep()
                yield from self.filmer.wait(self.manner.uniform(0.6, 1.2))


def measure(seed, rules, names=("Ann", "Bo")):
    """Film one game and score it hands-free. Nobody puts a mistake right, and nothing is counted apart.

    A turn is right when its throws and points are. A game is exact when every turn is also on the right seat.
    """
    filmer = Filmer(seed, fps=(30, 15, 24, 8, 60, 12, 30, 20, 10, 15)[seed % 10])
    players = Players(seed, rules, names, filmer)
    replay = Replay(players.game)
    scored = turns_json(replay.run(shipped_reader(), players.frames()).position)
    truth = turns_json(players.game.position)
    sides = ([(str(turn["rolls"]), turn["points"]) for turn in side] for side in (truth, scored))
    right = sum(block.size for block in SequenceMatcher(None, *sides, autojunk=False).get_matching_blocks())
    return Counter(turns=len(truth), right=right, exact=int(scored == truth), questions=len(replay.asked))


def write_video(file, frames, fps, codec="mp4v"):
    writer = None
    for _, picture, _ in frames:
        writer = writer or cv2.VideoWriter(
            str(file), cv2.VideoWriter.fourcc(*codec), fps, picture.shape[1::-1]
        )
        writer.write(picture)
    writer.release()
    return file
