"""Who plays next, and what: names, choices, the queue and the knock-out."""
