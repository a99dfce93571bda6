"""The players of the grid game. docs/internals/players.md says how they think.

A comment such as [board, card] names the axes of an array. A "forecast" is three numbers along the last axis: the
final margin of the deal, the total of both scores, and the variance of the margin.
"""
