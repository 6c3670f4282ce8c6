"""How both sides play in a rehearsal."""
