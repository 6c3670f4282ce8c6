"""What every game has: members, cards, chat, timers, rewinding and settings."""
