"""Finding a box's faults from what its switches do. No I/O: the time comes with each call."""
