"""Turn order: rounds, groups, a boss between the heroes, and changes in the middle of a fight."""
