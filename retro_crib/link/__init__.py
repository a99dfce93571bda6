"""One screen, sent down a line, and its keys, stick and mouse sent back.

docs/reference/link-protocol.md is the protocol.
"""
