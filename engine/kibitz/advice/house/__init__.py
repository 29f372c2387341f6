"""Answers under house rules. Importing this compiles, or loads, the house-rule search."""
