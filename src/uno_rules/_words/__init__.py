"""From a message and its facts to a sentence in the reader's language."""
