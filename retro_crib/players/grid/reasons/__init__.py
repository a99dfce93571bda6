"""A few words on a move, from what it does to the means of its row, its column and the crib."""
