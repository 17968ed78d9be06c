"""The options of the base game, and reading plain data by annotations."""
