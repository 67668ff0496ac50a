"""Creatures on a map: their shapes, labels and places."""
