"""Every write. Each takes the club's lock first, and only then reads the state that it checks."""
