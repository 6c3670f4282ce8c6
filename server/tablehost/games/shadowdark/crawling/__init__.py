"""Between fights: rounds, wandering monsters, light, camps and treasure."""
