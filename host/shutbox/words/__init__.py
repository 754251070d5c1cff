"""Every sentence that players read, and its translations."""
