"""Fitting map lights to a look: its settings, its targets, and the record of what it changed."""
