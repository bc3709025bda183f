"""Renders scenes and rehearses whole games, for training and tests. The product runs without them."""

__all__: list[str] = []
