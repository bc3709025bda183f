"""The television view: the table from across the room, with nothing to tap."""
