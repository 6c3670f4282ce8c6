"""What characters are made of, and the sheet that follows from it."""
