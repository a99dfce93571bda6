"""This package turns keyboards, pointers, sticks and serial adapters into actions. It knows nothing of cribbage."""

import logging

# The player is told of each fault already, so Python must not print the warnings where no log is set up.
logging.getLogger(__name__).addHandler(logging.NullHandler())
