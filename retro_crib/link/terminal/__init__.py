"""The program that makes a C64 a guest, as a file or on a disk. Its source is in tools/terminal/."""
