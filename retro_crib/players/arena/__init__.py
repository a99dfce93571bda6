"""Any two players against each other, ours or other programs."""
