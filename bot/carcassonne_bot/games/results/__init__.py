"""Results, ratings and finished games."""
