"""What cards do, the standard deck, and the look-up tables made from a deck."""
