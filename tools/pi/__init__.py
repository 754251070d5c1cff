"""Boots the card image on an emulated Pi."""
