"""What a temperature schedule or a nitrogen addition does to a wine."""
