"""Games and rules as the JSON, CSV and TOML that people and scripts exchange."""

__all__: list[str] = []
