"""Rating arithmetic. Plain Python: it knows nothing of Django and stores nothing."""
