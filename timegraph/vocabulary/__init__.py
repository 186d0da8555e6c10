"""What every stage shares: TimeML types, calendar values, durations and the table of relations."""
