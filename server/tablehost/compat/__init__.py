"""What only programs written against an earlier release need. The project itself uses none of it."""
