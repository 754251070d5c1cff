// Starts the game's worker first of all, as Python takes far longer than the page. It is in ES5,
// for any browser: site.css tells one that cannot run the game so.

(function () {
  function giveUp() {
    document.documentElement.setAttribute("data-cannot-run", "");
  }
  if (!(window.WebAssembly && window.Worker && window.DecompressionStream && window.BroadcastChannel)) return giveUp();
  var worker = new Worker(new URL("game-worker.js", document.currentScript.src), { type: "module" });
  var crashed = new Promise(function (resolve) {
    worker.addEventListener("error", resolve);
  });
  window.started = { worker: worker, crashed: crashed }; // for transport.js
  // No flaps by now means that it could not read the page's scripts.
  window.addEventListener("load", function () {
    if (!document.querySelector(".flap")) giveUp();
  });
})();
