"""Translators, stable pairs, sentence alignment and word links."""
