"""What is kept, and the one way in which it changes."""

__all__: list[str] = []
