"""Labelled clips as training examples."""
