"""Predicting ratings for words that have none."""
