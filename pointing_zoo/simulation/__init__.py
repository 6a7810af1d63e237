"""Rendered people who point, talk and do other things."""
