"""Ousiometric analyses. Their numbers are in the paper's units: 0 is the dictionary's mean word."""
