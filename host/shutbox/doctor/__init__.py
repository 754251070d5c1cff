"""`shutbox doctor`: checks of the machine, the self-test at a keyboard, and what mends a fault."""
