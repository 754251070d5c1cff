// Loads the page again once the box would send another: a new step, or the scoreboard.

const LOOK_MS = 2000;

async function look() {
  const sent = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  if (sent.querySelector("main")?.textContent !== document.querySelector("main")?.textContent) location.reload();
}

setInterval(() => look().catch(() => {}), LOOK_MS); // the box may be starting again
