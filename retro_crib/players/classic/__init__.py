"""The players of classic cribbage. docs/internals/players.md says how they think.

A comment such as [toss, starter] names the axes of an array. "We" are the seat whose view is being judged.
"""
