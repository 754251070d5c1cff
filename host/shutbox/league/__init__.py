"""One table of standings for many boxes. docs/league.md says how to run it."""
