"""Everything that a creature can do besides move. Each verb is one class."""
