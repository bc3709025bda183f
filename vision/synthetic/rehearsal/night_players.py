"""People at a game night. Each has habits of their own, two hands, and no thought for the camera."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.rehearsal.flights import fair_flight, poses_at, stray_flight
from vision.synthetic.rehearsal.hands import UP, Hand, Rod
from vision.synthetic.rehearsal.model import TICK
from vision.synthetic.rehearsal.players import HEAP, MIDDLE, PINCH, TIPPING, Grip, Players, eased, seat_at
from vision.synthetic.rehearsal.room import Room
from vision.synthetic.rehearsal.setups import LOW, Habits, Settings, habits
from vision.synthetic.rehearsal.stage import Stage, parked

_GLASS = 0.35, 0.6, 0.5
_PLAIN_SECONDS = 0.45  # for which the camera gets to see every thrown die at rest, so that no film is unfair


class NightPlayers(Players):
    def __init__(self, stage: Stage, room: Room, rng: Generator, settings: Settings) -> None:
        super().__init__(stage, rng)
        self._room, self._right = room, list(stage.hands)
        if stage.setup.tilt > LOW:  # nobody sits behind a camera that stands on the table
            angles = np.linspace(np.pi + 0.3, -0.3, stage.setup.seats).tolist()
            self._right = [
                Hand(seat_at(angle), hand.skin, hand.sleeve)
                for hand, angle in zip(stage.hands, angles, strict=True)
            ]
        self._left = [
            Hand(hand.seat + 24 * hand.left(MIDDLE)[:2], hand.skin, hand.sleeve) for hand in self._right
        ]
        stage.hands = self._right + self._left
        self.people = [habits(rng, settings) for _ in self._right]
        self.sit(0)

    def sit(self, seat: int) -> None:
        """Makes this seat's player the one who acts."""
        self.seat, self.hand, self.pace = seat, self._right[seat], self.people[seat].pace

    @property
    def _habits(self) -> Habits:
        return self.people[self.seat]

    def leave_the_picture(self) -> None:
        for hand in (self._left[self.seat], self._right[self.seat]):
            if not hand.resting:
                with self.using(hand):
                    self.withdraw()

    # Throwing.

    def cast(self, dice: list[int], cup: str, stray: bool) -> float:
        """Throws them with the cup, or by habit. Returns the second at which the last die stopped."""
        if not cup and (stray or self._habits.throw == "roll" or self._habits.stays):
            return self._from_the_hand(dice, stray)
        rest = self.throw(dice, cup or self._habits.throw)
        self._room.thump(self.stage.t)
        return rest

    def _from_the_hand(self, dice: list[int], stray: bool) -> float:
        stage, hand, rng = self.stage, self.hand, self.rng
        style, stays = self._habits.throw, self._habits.stays
        place = rng.normal(0, 2.5, 2) if style == "drop" else self.edge(hand.seat) * rng.uniform(0.55, 0.9)
        way, height = hand.ahead(place), rng.uniform(2.2, 3.2) if style == "roll" else rng.uniform(4.5, 7)
        source, speed = np.append(place, height), way * (8 if style == "drop" else rng.uniform(35, 55))
        astray = stray_flight(stage, rng, dice, source, speed) if stray else None
        flight = astray or fair_flight(stage, rng, dice, source, speed)
        release = self.over(place, Grip(1, height + 3.5, 0.95, 0.95))
        self.shake(release, way, [0.35] + [0.16] * int(rng.integers(1, 6) - 1))
        after = release + np.array([*(-way[:2] * rng.uniform(7, 11)), 3, 0, 0]) if stays else hand.rest
        began, lasts, lingers = stage.t, len(flight) * TICK, rng.uniform(0.1, 0.4)
        whole = max(lasts, lingers + 0.4)

        def arrange(share: float) -> None:
            stage.poses = poses_at(flight, share * whole)
            hand.pose = release + (after - release) * eased(max(0, share * whole - lingers) / 0.4)
            hand.pose[3:] = 0.2

        self._room.thump(stage.t)
        stage.play(whole, arrange, blur=3)
        stage.poses = flight[-1].copy()
        if not stays:
            hand.pose = hand.rest
        return began + lasts

    def look(self, dice: list[int]) -> None:
        """Has the thrower read the dice, after drawing back whichever hand is over one."""
        stage = self.stage
        while any(map(stage.hidden, dice)) and (shown := [hand for hand in stage.hands if not hand.resting]):
            with self.using(self.hand if self.hand in shown else shown[0]):
                rest, pose = self.hand.rest, self.hand.pose
                far = np.linalg.norm(rest[:2] - pose[:2])
                self.move(rest if far < 7 else pose + (rest - pose) * 6 / far, 0.15)
        stage.play(self._room.blurred_for(stage.t) + _PLAIN_SECONDS + self.rng.uniform(0, 1.6) / self.pace**2)

    def fetch(self, die: int) -> None:
        """Brings a die that rolled out of the picture back, as it lay."""
        at, to = self.stage.poses[die, :2].copy(), self.free_place(self.rng.normal(0, 4, 2), [die], 3.5)
        self.move(self.over(at, PINCH), 0.7, arc=4)
        self.move(self.hand.pose + np.array([*(to - at), 0, 0, 0]), 0.7, [die], arc=3)
        self.withdraw()

    # Handling.

    def _herd(self, dice: list[int], to: Floats, tipping: float = TIPPING) -> None:
        """Drags several dice at once with the fingers."""
        spots = self.heap_at(to, len(HEAP), 0.08)
        self.move(self.over(self.middle_of(dice), Grip(5, 4.6, 0.35, 0.35)), 0.35, arc=2)
        arrange = self.dragging(dice, spots, self.over(to, Grip(5, 4.6, 0.45, 0.45)), tipping)
        self.stage.play(self.rng.uniform(0.3, 0.55) / self.pace**0.5, arrange)

    def hold(self, dice: list[int]) -> None:
        match self._habits.hold:
            case "nudge":
                middle = self.middle_of(dice)
                aside = middle - 5 * self.hand.ahead(middle)[:2] + 5 * self.hand.left(middle)[:2]
                self._herd(dice, self.free_place(aside * 0.8, dice, 4.6), tipping=0)
            case "other_hand":
                with self.using(self._left[self.seat]):
                    self.pick_up(dice, hover=True)
                    self.move(self.over(self.edge(self.hand.seat), Grip(9, 3.5, 0.95, 0.95)), 0.3)
            case "away":
                self.pick_up(dice)
            case "row":
                self.set_aside(dice, "row")

    def gather(self, dice: list[int]) -> None:
        """Takes them up for the next throw. Dice that lie among held ones are picked out one by one."""
        habit, stage = self._habits, self.stage
        among_held = habit.hold == "leave" and len(dice) < len(stage.lying)
        if habit.pick_up == "one_by_one" or among_held or len(dice) < 2:
            self.pick_up(dice, hover=habit.stays)
        elif habit.pick_up == "rake" and not stage.setup.tray:
            self._herd(dice, self.hand.seat * 0.62)
            self.withdraw(dice)
        else:
            self._grab(dice)

    def _grab(self, dice: list[int]) -> None:
        heap = self.free_place(self.middle_of(dice), dice, 6)
        self._herd(dice, heap)
        self.move(self.over(heap, Grip(1.5, 4, 0.9, 0.9)), 0.18)
        if self._habits.stays:
            self.stage.poses[dice] = [parked(die) for die in dice]
            self.move(self.hand.pose + np.array([0, 0, 6, 0, 0]), 0.2)
        else:
            self.withdraw(dice)

    # What else goes on.

    def wave(self, seat: int) -> None:
        """Has somebody cheer, or point at the thrower, across the table."""
        rng = self.rng
        with self.using(self._right[seat]):
            for _ in range(rng.integers(2, 5)):
                place = rng.normal(0, 6, 2)
                self.move(self.over(place, Grip(8, rng.uniform(8, 13), 0.1, rng.choice([0.1, 1.0]))), 0.3)
            self.withdraw()

    def pass_across(self, seat: int) -> None:
        """Hands a tall glass over the table."""
        hand, props = self._left[seat], self.stage.props

        def carry() -> None:
            base = hand.pose[:3] + 6 * hand.ahead(hand.pose) - 5 * UP
            props["glass"] = Rod(base, base + 11 * UP, 3.2, _GLASS)

        with self.using(hand):
            self.move(self.over(-hand.seat * 0.35, Grip(2, 9, 0.55, 0.55)), 1.1, also=carry)
            del props["glass"]
            self.withdraw()
