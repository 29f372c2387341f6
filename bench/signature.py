"""Prints the node signature, which a refactoring of the solver must leave unchanged."""

from tests.search.signature import signature

if __name__ == "__main__":
    print(signature())
