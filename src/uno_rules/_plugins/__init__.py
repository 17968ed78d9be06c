"""The hooks, and finding, checking and calling the house rules and editions."""
