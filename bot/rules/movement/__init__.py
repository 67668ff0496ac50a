"""Getting from one square to another."""
