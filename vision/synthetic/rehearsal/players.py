"""How people handle dice, acted out on a stage. None of it knows the rules.

The numbers are choreography: centimetres, seconds at a pace of 1, and how far fingers curl.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import mujoco
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.rehearsal.flights import fair_flight, poses_at
from vision.synthetic.rehearsal.hands import SKINS, SLEEVES, UP, Hand, Rod
from vision.synthetic.rehearsal.model import TICK
from vision.synthetic.rehearsal.stage import CLEAR_OF_THE_CAN, Stage, parked

MIDDLE = np.zeros(2)  # of the table
HEAP = (0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, -1), (1, -1)  # in steps of a die and a gap
TIPPING = 0.25  # the share of swept dice that tip over
_CUP, _CAN = (0.22, 0.12, 0.07), (0.75, 0.6, 0.25)


class Grip(NamedTuple):
    """How a hand is held over a place."""

    behind: float  # the palm is so far short of it
    height: float
    forefinger: float  # its curl
    others: float


PINCH = Grip(7.6, 5.6, 0.42, 0.75)
_FINGERTIP = Grip(10.6, 4.2, 0.24, 1.0)
_SWEEPING = Grip(3, 4, 0.4, 0.4)


def eased(share: float) -> float:
    return float((1 - np.cos(np.pi * min(1, share))) / 2)


def seat_at(angle: float) -> Floats:
    return np.array([56 * np.cos(angle), 46 * np.sin(angle)])


class Players:
    """The hands round a table, and what they can do. `hand` is the one that acts."""

    def __init__(self, stage: Stage, rng: Generator, pace: float = 1.0) -> None:
        self.stage, self.rng, self.pace, seats = stage, rng, pace, stage.setup.seats
        first = rng.uniform(0, 2 * np.pi)
        angles = first - 2 * np.pi * (np.arange(seats) + rng.uniform(-0.12, 0.12, seats)) / seats
        stage.hands = [
            Hand(seat_at(angles[seat]), SKINS[skin], SLEEVES[seat % len(SLEEVES)])
            for seat, skin in enumerate(rng.integers(len(SKINS), size=seats))
        ]
        self.hand = stage.hands[0]

    @contextmanager
    def using(self, hand: Hand) -> Iterator[None]:
        """Lets another hand act for a while."""
        before, self.hand = self.hand, hand
        yield
        self.hand = before

    def pause(self, least: float, most: float) -> None:
        self.stage.play(self.rng.uniform(least, most) / self.pace)

    def move(
        self,
        pose: Floats,
        seconds: float,
        carried: Sequence[int] = (),
        arc: float = 0,
        also: Callable[[], None] = lambda: None,
    ) -> None:
        """Brings the hand into a pose, rising by `arc` on the way. Carried dice keep their place under it."""
        hand, start, dice = self.hand, self.hand.pose, self.stage.poses.copy()

        def arrange(share: float) -> None:
            lift = np.array([0, 0, arc * np.sin(np.pi * share), 0, 0])
            hand.pose = start + (pose - start) * eased(share) + lift if share < 1 else pose
            for die in carried:
                self.stage.poses[die, :3] = dice[die, :3] + hand.pose[:3] - start[:3]
            also()

        self.stage.play(seconds * self.rng.uniform(0.8, 1.3) / self.pace, arrange)

    def over(self, place: Floats, grip: Grip) -> Floats:
        """Returns the hand's pose over a place. With the palm far behind, the index finger is over it."""
        palm = np.append(place[:2], grip.height) - grip.behind * self.hand.ahead(place)
        return np.array(
            [*(palm - (grip.behind > 5) * 2.85 * self.hand.left(place)), grip.forefinger, grip.others]
        )

    def withdraw(self, carried: Sequence[int] = (), hover: bool = False) -> None:
        """Takes the hand back. One that hovers stays in the picture with the dice in its fist."""
        fist = Grip(2, 10, 0.95, 0.95)
        self.move(
            self.over(self.edge(self.hand.seat) * 0.6, fist) if hover else self.hand.rest, 0.45, carried
        )
        for die in carried:
            self.stage.poses[die] = parked(die)

    def free_place(self, near: Floats, moving: Sequence[int] = (), apart: float = 2.3) -> Floats:
        """Returns a place in view, and `apart` from all the dice but those that are `moving` there."""
        others = [self.stage.poses[die, :2] for die in self.stage.lying if die not in moving]
        for spread in np.linspace(0, 14, 600):
            place: Floats = near + self.rng.normal(0, spread + 0.05, 2)
            if self.stage.in_view(place) and all(np.linalg.norm(place - other) > apart for other in others):
                return place
        return near

    def edge(self, seat: Floats) -> Floats:
        """Returns the place in view that is nearest to a seat."""
        shares = np.linspace(0.5, 0, 60).tolist()
        places = (np.asarray(seat * share) for share in shares if self.stage.in_view(seat * (share + 0.02)))
        return next(places, MIDDLE)

    def middle_of(self, dice: list[int]) -> Floats:
        return np.asarray(self.stage.poses[dice, :2].mean(axis=0))

    # Throwing.

    def shake(
        self, release: Floats, way: Floats, beats: Sequence[float], also: Callable[[], None] = lambda: None
    ) -> None:
        """Swings the fist to and fro, for each of so many seconds, and ends where it lets go."""
        for beat, seconds in enumerate(beats):
            back, up = 2 + 3 * (beat % 2), 2 + 2 * (beat % 2)
            self.move(release + np.array([*(-way[:2] * back), up, 0, 0]), seconds, also=also)
        self.move(release, 0.12, also=also)

    def throw(self, dice: list[int], style: str) -> float:
        """Tosses, drops, pours or slams them. Returns the second from which they can be seen at rest."""
        if style == "slam":
            return self._slam(dice)
        stage, hand, rng, pours = self.stage, self.hand, self.rng, style == "pour"
        place = rng.normal(0, 2.5, 2) if style == "drop" else self.edge(hand.seat) * 0.9
        way, height = hand.ahead(place), rng.uniform(4.5, 7)
        speed = way * (8 if style == "drop" else rng.uniform(40, 65))
        flight = fair_flight(stage, rng, dice, np.append(place, height), speed)
        release = self.over(place, Grip(9 if pours else 1, height + (5 if pours else 3.5), 0.95, 0.95))

        def cup() -> None:
            if pours:
                stage.props["cup"] = Rod(
                    hand.pose[:3] - 3 * UP, hand.pose[:3] + 9 * way - 4.5 * UP, 3.6, _CUP
                )

        self.shake(release, way, [0.4] + [0.13] * int(rng.integers(2, 6) - 1), cup)
        began, lingers, lasts = stage.t, rng.uniform(0.15, 0.7), len(flight) * TICK
        whole = max(lasts, lingers + 0.45)

        def arrange(share: float) -> None:
            stage.poses = poses_at(flight, share * whole)
            hand.pose = release + (hand.rest - release) * eased(max(0, share * whole - lingers) / 0.45)
            hand.pose[3:] = 0.95 if pours else 0.15
            cup()

        stage.play(whole, arrange, blur=3)
        hand.pose, stage.poses = hand.rest, flight[-1].copy()
        stage.props.pop("cup", None)
        return began + max(lasts, lingers + 0.2)

    def _slam(self, dice: list[int]) -> float:
        """Bangs a cup down mouth first, and lifts it off dice that are already still."""
        stage, place, flight = self.stage, self.free_place(MIDDLE, apart=8), None
        while not flight or max(np.linalg.norm(flight[-1][die, :2] - place) for die in dice) > 3.4:
            flight = fair_flight(stage, self.rng, dice, np.append(place, 1.5), np.zeros(3), spin=3)

        def cup() -> None:
            stage.props["cup"] = Rod(self.hand.pose[:3] - 10.5 * UP, self.hand.pose[:3] - 1.5 * UP, 4.3, _CUP)

        for height, seconds in ((16, 0.4), (19, 0.14), (15, 0.14), (19, 0.14), (10.5, 0.15)):
            self.move(self.over(place, Grip(0, height, 0.4, 0.4)), seconds, also=cup)
        stage.poses = flight[-1].copy()
        self.pause(0.3, 1.0)
        self.move(self.over(place, Grip(0, 15, 0.4, 0.4)), 0.25, also=cup)
        self.move(self.hand.rest, 0.5, also=cup)
        del stage.props["cup"]
        return stage.t - 0.25

    # Handling.

    def set_aside(self, dice: list[int], style: str) -> None:
        """Takes them to the edge of the picture: lifted into a "row", or else pushed by a fingertip."""
        corner, lifts = self.edge(self.hand.seat + 22 * self.hand.left(MIDDLE)[:2]), style == "row"
        for die in dice:
            at, to = self.stage.poses[die, :2].copy(), self.free_place(corner, [die])
            self.move(self.over(at, PINCH if lifts else _FINGERTIP), 0.4, arc=2)
            self.move(self.hand.pose + np.array([*(to - at), 0, 0, 0]), 0.45, [die], arc=2.5 * lifts)

    def heap_at(self, place: Floats, count: int, untidiness: float) -> list[Floats]:
        return [place + 2.0 * np.array(cell) + self.rng.normal(0, untidiness, 2) for cell in HEAP[:count]]

    def dragging(
        self, dice: list[int], spots: list[Floats], last: Floats, tipping: float = TIPPING
    ) -> Callable[[float], None]:
        """Returns a move for `Stage.play`: the hand goes to `last`, and dice slide or tip to `spots`."""
        poses, start, first, rng = self.stage.poses, self.stage.poses.copy(), self.hand.pose, self.rng
        tips = {die: rng.uniform(0.3, 0.8) for die in dice if rng.random() < tipping}

        def arrange(share: float) -> None:
            self.hand.pose = first + (last - first) * eased(share)
            for die, spot in zip(dice, spots, strict=False):
                poses[die, :2] = start[die, :2] + (spot - start[die, :2]) * eased(share)
                if die in tips and share > tips[die]:
                    del tips[die]
                    turn = np.empty(4)
                    mujoco.mju_axisAngle2Quat(turn, np.eye(3)[rng.integers(3)], np.pi / 2)
                    mujoco.mju_mulQuat(poses[die, 3:], poses[die, 3:].copy(), turn)

        return arrange

    def sweep(self, dice: list[int], to: Floats) -> None:
        """Herds dice into a heap with the side of the hand."""
        spots = self.heap_at(to, self.stage.setup.dice_in_play, 0.05)
        farthest = max(self.stage.poses[dice, :2], key=lambda place: float(np.linalg.norm(place - to)))
        back = (farthest - to) / (np.linalg.norm(farthest - to) + 0.1)
        self.move(self.over(farthest + 4 * back, _SWEEPING), 0.45)
        arrange = self.dragging(dice, spots, self.over(to + 5 * back, _SWEEPING))
        self.stage.play(self.rng.uniform(0.45, 0.8), arrange)

    def pick_up(self, dice: list[int], style: str = "one_by_one", hover: bool = False) -> None:
        """Takes them off the table. Only all the dice that lie there can be taken in a "sweep"."""
        stage, hand = self.stage, self.hand
        if style == "sweep" and 1 < len(dice) == len(stage.lying):
            self.sweep(dice, self.middle_of(dice))
            self.move(self.over(stage.poses[dice[0]], Grip(1.5, 4, 0.3, 0.3)), 0.2)
            self.move(hand.pose + np.array([0, 0, 0, 0.6, 0.6]), 0.15)
        else:
            for count, die in enumerate(dice):
                self.move(self.over(stage.poses[die], PINCH._replace(others=0.8)), 0.3, dice[:count], arc=2)
                stage.poses[die, :3] = hand.pose[:3] + 1.2 * hand.ahead(hand.pose) - 2.2 * UP
        self.withdraw(dice, hover)

    def push_to(self, seat: int) -> None:
        self.sweep(self.stage.lying, self.edge(self.stage.hands[seat].seat) * 0.75)
        self.withdraw()
        self.pause(0.6, 2.0)

    # What else goes on.

    def point(self, dice: list[int]) -> None:
        for die in dice:
            self.move(self.over(self.stage.poses[die], Grip(12.5, 5, 0.12, 1.0)), 0.35, arc=1.5)
        self.withdraw()

    def lean(self, seat: int) -> None:
        """Has somebody who is waiting rest a hand at the edge of the picture, or take it away."""
        with self.using(self.stage.hands[seat]):
            if self.hand.resting:
                self.move(self.over(self.edge(self.hand.seat), Grip(13, 2.2, 0.15, 0.15)), 0.7)
            else:
                self.withdraw()

    def drink(self) -> None:
        """Puts a can down in view, or takes it away."""
        stage, standing = self.stage, self.stage.props.get("can")
        place = standing.start[:2] if standing else np.array([self.rng.choice([-24.0, 24.0]), 10])
        if any(np.linalg.norm(stage.poses[die, :2] - place) < CLEAR_OF_THE_CAN for die in stage.lying):
            return
        grip = self.over(place, Grip(4, 11, 0.5, 0.5))

        def carry() -> None:
            base = np.append(place, 0) + self.hand.pose[:3] - grip[:3]
            stage.props["can"] = Rod(base, base + 9 * UP, 3.2, _CAN)

        if standing:
            self.move(grip, 0.7)
            self.move(self.hand.rest, 0.6, also=carry)
            del stage.props["can"]
        else:
            self.move(grip, 0.7, also=carry)
            self.move(self.hand.rest, 0.6)
