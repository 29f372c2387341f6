"""`kibitz batch`: reading a file of positions, answering on every core, and showing progress."""
