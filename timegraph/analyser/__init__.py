"""English text to a TimeML Document. Knows nothing of RDF or of the reasoner."""
