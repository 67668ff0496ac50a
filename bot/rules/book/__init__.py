"""The tables and DCs of the two rule texts, to read beside the page."""
