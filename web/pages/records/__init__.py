"""The records: standings and each player's figures, over the finished games of each kind."""
