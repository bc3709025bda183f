"""Turns what the camera saw into throws, holds and banks on the score sheet, with hindsight.

`hindsight` is the way in for a sighting, `people` for a person's move, and `answers` for an answer. `asking`
puts a question into words. The referee learns what a turn allows only from `Position` and `Variant`.
"""
