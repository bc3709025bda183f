"""Where frames come from: one file for each kind of camera, and `kinds` lists them.

Each extends `Camera`, mostly through one of three bases. A `LiveCamera` has frames pushed to it and keeps the
newest. A `CapturedCamera` is a live one that a thread opens and reads. A `Recording` plays frames from the
disk at their own speed. `film` writes the video of a game.
"""

__all__: list[str] = []
