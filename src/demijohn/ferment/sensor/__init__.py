"""The soft sensor: sugar and alcohol from what is measured at the tank."""
