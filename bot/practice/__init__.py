"""The practice table: the real bot, a simulated Discord, and a page on loopback to play it in."""
