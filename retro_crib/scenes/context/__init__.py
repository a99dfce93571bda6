"""What the scenes of one screen share: the games on offer, the library of matches, and who sits where."""
