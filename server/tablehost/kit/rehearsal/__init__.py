"""Playing a fight many times on a copy of the table, by the game's own commands."""
