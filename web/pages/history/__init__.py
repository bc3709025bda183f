"""A game's history: everything that was done in it, the latest first."""
