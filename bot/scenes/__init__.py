"""Scenes: the ready ones, which are the files in `ready/`, and those that a GM has saved."""
