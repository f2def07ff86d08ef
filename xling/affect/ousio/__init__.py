"""Ousiometrics (Dodds et al.): the axes of essential meaning, and measures in their space."""
