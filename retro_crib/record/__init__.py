"""The .crib text: reading it, writing it, and the cards that a typed record never saw. Standard library only."""
