"""Making an iceberg. Start at `making`, and then read `plan` and `blocks`."""
