// The standings' Print button, since a phone hides its own.

document.getElementById("print").addEventListener("click", () => print());
