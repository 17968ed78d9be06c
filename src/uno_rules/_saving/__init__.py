"""Saving states and records as JSON."""
