"""Cards, counting, both games and the match. Standard library only."""
