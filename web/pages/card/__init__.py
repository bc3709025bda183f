"""Result cards. A game's has a page of its own, and a night's is on the night's page."""
