"""Creatures at the table: their sheets, their actions, and the cards that those leave."""
