"""The files on disk: matches, settings and the cache."""
