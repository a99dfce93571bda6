"""This package writes the program that makes a C64 a guest, as a file or a disk. Its source is in tools/terminal/."""
