"""The table of +CRIB+."""
