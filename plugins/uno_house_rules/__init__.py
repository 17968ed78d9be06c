"""The house rules that ship with uno-rules. Switch them on by name in a config."""
