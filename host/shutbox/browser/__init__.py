"""The simulator inside a browser, on Pyodide. `static/` has the JavaScript that starts it."""

from collections.abc import Callable

# Sends the page a message: its name, then text, numbers or bytes. static/transport.js hears them.
Tell = Callable[..., None]
