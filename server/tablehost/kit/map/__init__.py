"""The ground that is played on: its geometry, scenes and fog."""
