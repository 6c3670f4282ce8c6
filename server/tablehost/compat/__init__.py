"""What only programs written for an earlier release need."""
