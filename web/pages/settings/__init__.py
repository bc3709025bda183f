"""The table's on-off settings. Their buttons are on other screens."""
