"""The static site: the simulator, on Pyodide. docs/site.md says how it fits together."""
