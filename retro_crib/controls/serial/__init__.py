"""Serial adapters: the port, the thread that reads it, and a decoder for each protocol."""
