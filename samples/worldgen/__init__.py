"""Generates original sample worlds in the file formats of Redguard."""
