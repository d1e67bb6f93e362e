"""The flavor job."""
