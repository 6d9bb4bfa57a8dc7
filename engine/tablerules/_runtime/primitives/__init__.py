"""What runs during play: the state, and all that compiled rules call."""
