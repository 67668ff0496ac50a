"""What the whole channel sees: the board, the news and the ending."""
