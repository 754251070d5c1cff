"""A box in a virtual machine: a real kernel, systemd and GPIO lines, and no Pi."""
