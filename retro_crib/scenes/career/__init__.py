"""The record of all the player's matches."""
