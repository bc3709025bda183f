"""From what the camera saw to the score sheet, with hindsight. `hearings` is the way in."""
