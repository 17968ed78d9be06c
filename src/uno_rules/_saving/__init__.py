"""Saving states and records as JSON, and pickles."""
