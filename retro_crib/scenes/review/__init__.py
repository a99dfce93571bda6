"""Looking back: statistics, the review and the proof of a fair deal."""
