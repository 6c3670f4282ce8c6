"""Creatures, their tokens, and the cards that hurt and heal them, for any game that has hit points."""
