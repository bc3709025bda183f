"""The renderer and the filmer, for training, the demo and tests. The product runs without them."""

__all__: list[str] = []
