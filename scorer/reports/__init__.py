"""A game in words and figures."""

__all__: list[str] = []
