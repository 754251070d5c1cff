"""Stored games, in SQLite: events in, records out."""
