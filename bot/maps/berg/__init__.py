"""Pictures of a whole berg."""
