"""The data that the game is made of: the grid, creatures, actions, events and dice."""
