"""The rules as pure functions and plain data. Nothing here knows of a table."""
