"""The brew sheet: water, schedules, yeast and priming for a recipe."""
