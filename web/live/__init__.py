"""What runs during play: from a camera's frames to moves."""

__all__: list[str] = []
