"""The editor for house rules, which scores example throws as they are edited."""
