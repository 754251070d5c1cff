"""Builds the card image."""
