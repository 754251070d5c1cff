"""Compares the flaps with the game. It has no clock, no dice and no I/O. Start at referee.py."""
