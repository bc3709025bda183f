"""The page that makes a phone or a browser the camera."""
