"""Private replies to a GM or a server's admin."""
