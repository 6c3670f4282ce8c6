"""A hero's life between rolls: creation, levels, belongings and rest."""
