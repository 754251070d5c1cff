// In ES5, for any browser. site.css tells one that cannot run the game so.

(function () {
  function giveUp() {
    document.documentElement.setAttribute("data-cannot-run", "");
  }
  if (!(window.WebAssembly && window.Worker && window.DecompressionStream && window.BroadcastChannel)) giveUp();
  // No flaps by now means that it could not read the page's scripts.
  window.addEventListener("load", function () {
    if (!document.querySelector(".flap")) giveUp();
  });
})();
