"""Box leagues. A period is an event, each of its boxes a round, and each fixture a board."""
