"""Statistical tests, principal components and cluster indices."""
