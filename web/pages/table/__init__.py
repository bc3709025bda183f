"""The table view, on which a game is played."""
