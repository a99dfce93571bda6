"""What there is to practise, and how the player has done at it. It draws nothing, and writes no file."""
