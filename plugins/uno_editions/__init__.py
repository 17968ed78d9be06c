"""The editions that ship with uno-rules. Switch one on by its name as the `preset`."""
