"""Stat blocks as books print them, and sheets as players type them."""
