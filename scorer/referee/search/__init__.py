"""Finds the likeliest ways in which a few sightings in a row came about. `beam.search` is the way in.

It is a pure function of a position and the sightings. Every `weight` here is the natural log of a chance, up
to a constant, so weights add up.
"""
