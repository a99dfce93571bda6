"""This package reads serial adapters. It has the port, the thread that keeps it open, and each protocol's decoder."""
