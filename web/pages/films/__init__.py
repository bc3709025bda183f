"""Recording a game: its page, the sign in every header, and the film to download."""
