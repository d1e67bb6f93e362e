"""Tastings: score sheets from a panel, and difference tests."""
