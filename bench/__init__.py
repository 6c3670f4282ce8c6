"""The benchmark and the fault run. See docs/capacity.md."""
