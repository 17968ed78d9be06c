"""The transitions. Each changes a private `Draft`, and trusts that its action is legal."""
