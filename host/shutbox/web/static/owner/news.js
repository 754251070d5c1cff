// The line at the foot of the owner's page. It goes when the owner moves on, or it stops being true.

const GOOD_NEWS_MS = 4000;
const line = document.getElementById("news");
let latest = {};

/** Gives a function that takes these words away, unless others have come since. */
function show(text, kind) {
  const mine = (latest = { kind });
  line.textContent = text;
  line.classList.toggle("good", kind === "good");
  return () => latest === mine && clearNews();
}

export const clearNews = () => void show("");
export const tell = (text) => void setTimeout(show(text, "good"), GOOD_NEWS_MS);
export const warn = (text) => show(text, "bad");

/** Says `text` for as long as the promise `work` takes. */
export const saying = (text, work) => work.finally(show(text, "waiting"));

line.addEventListener("click", clearNews);
addEventListener("input", () => latest.kind !== "waiting" && clearNews());
