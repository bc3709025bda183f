"""A game as data: its stored records, its log, and the position that follows from them."""

__all__: list[str] = []
