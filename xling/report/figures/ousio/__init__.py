"""Figures of essential meaning."""
