"""The compendium: importing packs, homebrew, and the starter content."""
