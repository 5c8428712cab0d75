"""The things that the showcase places. Each stands on its origin and faces south."""
