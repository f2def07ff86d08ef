"""Negation and degree: the words that express them, and what those words govern."""
