"""A game's Players page: seats, names, arrivals and departures, and each player's hits."""
