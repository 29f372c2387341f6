"""Answers and positions as a terminal shows them."""
