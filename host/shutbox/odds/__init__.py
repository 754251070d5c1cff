"""Exact best play, on `game` alone. Only `race` needs numpy."""
