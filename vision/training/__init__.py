"""The renderer, the game filmer and training. `python -m vision.training --help` is the way in."""

__all__: list[str] = []
