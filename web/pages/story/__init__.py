"""The story of one game: its race, its turning points and its costliest decisions."""
