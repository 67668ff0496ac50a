"""What the ice, the water and the cold do to creatures."""
