"""Cards, and how a hand is counted."""
