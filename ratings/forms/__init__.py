"""What people type, checked for its form. Whether it may be done is for the services to say."""
