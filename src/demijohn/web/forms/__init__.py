"""Forms that derive from the declared commands."""
