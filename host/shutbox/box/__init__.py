"""The assembled box, its view as JSON, and the threads that run it."""
