"""What each result looks like to a person, and as data."""
