"""Refusals. Their messages are written for players, and the game is unchanged after each."""


class Refused(ValueError):
    """Something was asked that cannot be done."""


class Malformed(Refused):
    """The input makes no sense in any game, such as a 7 on a die."""


class Illegal(Refused):
    """The move makes sense, but not in this game at this moment."""


class Stale(Refused):
    """The game has moved on since the version that the action was based on."""


class AlreadyCounted(Stale):
    """Another screen, or the camera, has entered this very throw."""


class DoesNotFit(Illegal):
    """A corrected throw cannot lead to the throw after it."""


class TooNew(Malformed):
    """Something stored has a part that only a newer Zonkcam knows."""

    def __init__(self, part: str) -> None:
        super().__init__(f"it comes from a newer Zonkcam, which has {part}. Update this one to open it")
