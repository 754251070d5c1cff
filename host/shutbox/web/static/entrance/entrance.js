// What the owner's address shows over plain HTTP: why the browser is about to warn, and what to do.

import { make } from "../shared/dom.js";
import { button, card, link, note, warning } from "../owner/parts.js";
import { ask } from "../owner/requests.js";
import { _, loadWords } from "../shared/words.js";

await loadWords("/api/words?owner");

const answer = make("p");
answer.setAttribute("role", "status");
answer.setAttribute("aria-live", "polite");

async function showFingerprint() {
  const refusal = await ask("fingerprint", {}, { seconds: 5, under: "/api/" }).catch((error) => error);
  answer.className = refusal ? "problem" : "";
  answer.textContent = refusal?.message ?? _("Look at the box: four lines of letters and digits, for up to three minutes.");
}

function onward(label, className) {
  return link(label, `https://${location.hostname}:${location.port || 80}/owner${location.hash}`, { className });
}

const browser = (name, how) => make("details", "", make("summary", "", name), note(how));

document.getElementById("heading").textContent = document.title = _("For the owner");
document.getElementById("entrance").append(
  card(
    _("Your browser is about to warn you"),
    note(_("Your page is encrypted, so that guests cannot read your password. Your browser does not know this box, so it will say that the connection is not private. That is expected. Read these three steps first.")),
    onward(_("I have done this before"), "tool"),
  ),
  card(
    _("1. Show the box’s fingerprint"),
    note(_("It is a long code that only your box has.")),
    button(_("Show it on the box’s screen"), showFingerprint),
    answer,
  ),
  card(
    _("2. Find it in the warning"),
    note(_("The warning has a certificate, and near its end a SHA-256 fingerprint. Here is where to look:")),
    make(
      "div",
      "",
      browser("Safari (iPhone)", _("Tap “Show Details”, “view the certificate”, then “More Details”. To go on afterwards, tap “visit this website”.")),
      browser("Chrome (Android)", _("Tap the sign to the left of the address, then “Certificate information”. To go on afterwards, tap “Advanced”, then “Proceed”.")),
      browser("Firefox", _("Choose “Advanced”, then the link to the certificate. To go on afterwards, accept the risk. If your phone shows no certificate, use another browser.")),
    ),
  ),
  card(
    _("3. Compare the two"),
    note(_("If all four lines match, it is your box: go on, and log in. Capitals, spaces and colons do not count.")),
    warning(_("If they differ, stop, and do not type your password. Someone may be posing as the box.")),
    note(_("Your browser will ask again now and then. Compare each time.")),
    onward(_("Continue to the warning"), "tool urged"),
  ),
);
