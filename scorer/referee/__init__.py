"""From what the camera saw to moves, or to a question."""

__all__: list[str] = []
