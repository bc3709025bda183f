"""One player's page: their results over all games, their colour and the spellings of their name."""
