"""Ways to run a table with no Pi: by script, in a terminal or in a window."""
