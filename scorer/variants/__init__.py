"""What a turn allows, in each kind of game."""

__all__: list[str] = []
