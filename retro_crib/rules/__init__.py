"""Cards, counting, both games and the match. This package uses only the standard library."""
