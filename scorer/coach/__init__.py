"""What to hold, and when to bank."""

__all__: list[str] = []
