"""The pages that add points to a total or take them off, outside any turn."""
