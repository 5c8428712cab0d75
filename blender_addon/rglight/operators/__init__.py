"""The operators. Each checks its input, calls `scene`, and reports."""
