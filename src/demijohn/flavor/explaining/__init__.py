"""Which compounds go with which attributes, and what a model makes of them."""
