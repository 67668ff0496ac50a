"""What commands and buttons both do, one subject to a file."""
