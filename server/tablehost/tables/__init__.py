"""The running table: commands, fan-out, timers and history."""
