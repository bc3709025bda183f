"""The Camera page: which camera, the area to watch, a test throw, and the preview."""
