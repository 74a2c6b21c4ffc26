"""All that asks the solver about a match: counts, chances, the analysis and the coach."""
