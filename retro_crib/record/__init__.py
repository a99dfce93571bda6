"""Reading and writing the .crib text. This package uses only the standard library."""
