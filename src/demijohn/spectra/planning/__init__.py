"""Before a calibration: which beers to brew, and which scanned samples to send to the lab."""
