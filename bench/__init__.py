"""The benchmark and the fault run. See docs/developers/capacity.md."""
