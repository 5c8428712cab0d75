"""Modelling tools. They work with x east, y north and z up, in engine units (64 to a metre)."""
