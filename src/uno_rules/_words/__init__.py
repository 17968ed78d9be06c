"""Languages: reading catalogues, wording messages, and splitting up what players type."""
