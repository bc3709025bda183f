"""The way in: what can be asked of a game, and the events that come of it."""

__all__: list[str] = []
