"""Links between events and times: precise grammar rules first, then classifiers."""
