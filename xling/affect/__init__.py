"""Affect beyond dictionary valence: ousiometry, axes in models, induction and networks."""
