"""Figures of similarity networks."""
