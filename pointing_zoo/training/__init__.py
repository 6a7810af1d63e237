"""Recipes, metrics and model cards."""
