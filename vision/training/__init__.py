"""Trains the networks on renders. `python -m vision.training --help` is the way in."""

__all__: list[str] = []
