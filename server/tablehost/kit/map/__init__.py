"""The battle map: scenes, fog, tokens and targeting."""
