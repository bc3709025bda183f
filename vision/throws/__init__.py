"""From footage to throws."""

__all__: list[str] = []
