"""Byte encoders, one module per file format. Everything here is in engine axes and units."""
