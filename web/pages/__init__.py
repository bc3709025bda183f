"""A blueprint for each part of the dashboard. Every form works without JavaScript."""

__all__: list[str] = []
