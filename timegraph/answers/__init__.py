"""Questions in, answers out: find the event, then read its date from the reasoner."""
