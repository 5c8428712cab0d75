"""Panels, menus and the viewport overlay."""
