"""Practice: the day's hand and deal, counting against the clock, tosses, and the player's own mistakes."""
