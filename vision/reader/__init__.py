"""From one picture to the dice in it."""

__all__: list[str] = []
