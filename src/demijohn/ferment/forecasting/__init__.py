"""The forecast: where a fermentation is, where it will end, and when."""
