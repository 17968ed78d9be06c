"""The rules of a table: options, variants, hooks, and reading them from a config."""
