"""What a player is offered to press, and the prompts and advice that go with it."""
