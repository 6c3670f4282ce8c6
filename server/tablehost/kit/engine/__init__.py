"""What every feature stands on: state, commands, events, viewers, messages and modules."""
