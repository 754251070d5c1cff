"""What the case and the paper template share: magnets, measurements and drawing files."""
