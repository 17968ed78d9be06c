"""`Rules`: options and plugins, put together."""
