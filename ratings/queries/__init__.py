"""Every read that is more than a filter."""
