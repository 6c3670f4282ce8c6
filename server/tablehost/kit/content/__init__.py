"""What people bring to a table: files, library entries, pictures and rich text."""
