"""A table's own dice: teaching a face at the table, and forgetting it on the Camera page."""
