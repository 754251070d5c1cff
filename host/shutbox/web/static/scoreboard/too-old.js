// In ES5, for any browser. One that could not start the scoreboard's script gets the plain page.

window.addEventListener("load", function () {
  if (!document.documentElement.hasAttribute("data-started")) location.replace("/plain");
});
