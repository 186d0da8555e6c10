"""SPARQL 1.1 over the patterns of a store.

rdflib parses a query and supplies most built-in functions. The joins, paths, comparisons and
aggregates are evaluated here: they must be ordered by what inference costs, be right for BC dates
and stop at a deadline, and rdflib's hooks for that would change every graph in the process.
"""
