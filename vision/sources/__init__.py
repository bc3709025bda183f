"""Where frames come from: one file for each kind of camera."""

__all__: list[str] = []
