"""The stage, the page and the widgets. They know nothing of cribbage."""
