"""Who plays whom at an event, and who is winning it."""
