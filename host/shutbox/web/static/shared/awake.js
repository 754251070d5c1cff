// `keepAwake(true)` stops the screen from sleeping, where the browser allows that.
// It is in ES5, and no module, because the plain scoreboard uses it too.

(function () {
  "use strict";

  var isWanted = false;
  var isAsking = false;
  var lock = null;

  function follow() {
    if (lock && lock.released) lock = null; // the browser lets go of it when the tab is hidden
    if (lock && !isWanted) {
      lock.release();
      lock = null;
    }
    if (lock || !isWanted || isAsking || document.hidden || !navigator.wakeLock) return;
    isAsking = true;
    navigator.wakeLock.request("screen").then(
      function (granted) {
        isAsking = false;
        lock = granted;
        if (!isWanted) follow();
      },
      function () {
        isAsking = false; // as on a low battery; the next move asks again
      }
    );
  }

  document.addEventListener("visibilitychange", follow);
  window.keepAwake = function (wanted) {
    isWanted = wanted;
    follow();
  };
})();
