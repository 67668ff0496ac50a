"""The terrain of a map, in the layers in which it is painted."""
