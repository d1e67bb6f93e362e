"""Public reviews, worked up into a sensory table."""
