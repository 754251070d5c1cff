"""A league on one computer, for `dev.py league`, the tests and the benchmark."""
