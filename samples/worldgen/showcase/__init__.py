"""The worlds made to be looked at: a harbour town at three times of day, and its tavern."""
