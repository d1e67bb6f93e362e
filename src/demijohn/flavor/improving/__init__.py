"""What to change in one beer: the column sheet, the limits, the search, and the advice."""
