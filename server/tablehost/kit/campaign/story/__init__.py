"""What the kit tells of a game night."""
