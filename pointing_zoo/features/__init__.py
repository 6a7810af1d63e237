"""Frozen feature extractors: landmarks, gesture and speech."""
