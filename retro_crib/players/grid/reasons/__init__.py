"""Why a move is good or bad, from what it and another move do to their rows, their columns and the crib."""
