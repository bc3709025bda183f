"""A game's settings, and what they make a throw worth."""

__all__: list[str] = []
