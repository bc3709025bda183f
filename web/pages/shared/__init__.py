"""What several screens use. It has no routes, and imports no screen."""
