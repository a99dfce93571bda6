"""The table of classic cribbage."""
