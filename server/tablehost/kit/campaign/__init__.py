"""What lasts between game nights: notes, random tables and saved encounters."""
