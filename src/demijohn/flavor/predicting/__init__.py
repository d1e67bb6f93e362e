"""From chemistry to sensory attributes: reading, the methods, and their reports."""
