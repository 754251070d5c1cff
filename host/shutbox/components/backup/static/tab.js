// Downloading a backup, and restoring one from the phone or from the box's own copies.

import { forget, recall, remember } from "/static/owner/drafts.js";
import { saying, tell } from "/static/owner/news.js";
import { button, card, dateOf, download, field, form, note, row, rows, warning } from "/static/owner/parts.js";
import { Refusal, ask, askWithTap, redraw, warnUntilRestart } from "/static/owner/requests.js";
import { _ } from "/static/shared/words.js";

const UPLOAD_SECONDS = 1800;
const OPENED = "open backup";

export const title = () => _("Backup");

function holds({ matches, night }) {
  const count = matches.toLocaleString(document.documentElement.lang);
  return night ? _("Matches: {count}, up to {date}", { count, date: dateOf(night) }) : _("Matches: {count}", { count });
}

const nameOf = ({ kind }) => ({ nightly: _("Nightly copy"), salvaged: _("From a file set aside") })[kind] ?? _("Before a restore");

/** Takes the place of the whole section, until the owner has decided. */
function offer(root, name, backup) {
  async function restore() {
    const { needs_restart } = await askWithTap("restore", { copy: backup.copy });
    forget(OPENED);
    if (!needs_restart) return () => tell(_("The backup is restored."));
    return () => warnUntilRestart(_("Restored. The wiring has changed, so switch the box off and on again."));
  }
  remember(OPENED, [name, backup]);
  root.replaceChildren(
    card(
      _("Restore a backup?"),
      rows([row(name, holds(backup))]),
      backup.match_on && note(_("Its last match is unfinished, and will go on where it stopped.")),
      !backup.has_settings && warning(_("It has no settings, so the box keeps its own.")),
      note(_("It takes the place of what is on the box, which is kept as a copy. You will be asked to tap ROLL.")),
      form("restore", _("Restore"), restore),
      button(_("Cancel"), () => (forget(OPENED), redraw())),
    ),
  );
  root.querySelector("button").focus();
}

export async function draw(root) {
  if (recall(OPENED)) return offer(root, ...recall(OPENED));
  const { copies, largest, damage } = await ask("copies");
  const chooser = field(_("Backup file"), "file", { type: "file", required: true });

  async function upload() {
    const [file] = chooser.control.files;
    if (file.size > largest) {
      const values = { name: file.name, count: largest / 1e9 };
      throw new Refusal(_("{name} is too large: a backup holds at most {count} GB. Check that it is the right file.", values));
    }
    const sent = ask(`copies?${new URLSearchParams({ name: file.name })}`, file, { seconds: UPLOAD_SECONDS });
    offer(root, file.name, await saying(_("Sending and checking the file…"), sent));
  }

  const copyRow = (copy) =>
    row(
      nameOf(copy),
      holds(copy),
      button(_("Restore"), () => offer(root, nameOf(copy), copy)),
      download(_("Download"), `copies/${copy.copy}`),
    );

  root.append(
    card(
      _("Download a backup"),
      damage && warning(damage),
      note(_("One file holds all the games and the settings, but no password. Keep it away from the box, in case the card fails.")),
      download(_("Download"), "backup", { className: "tool urged" }),
    ),
    card(_("Restore from a file"), form("upload", _("Check the file"), upload, chooser)),
    card(
      _("Copies on the box"),
      note(_("The box keeps a copy of each of the last fourteen nights of play, and of whatever a restore replaced. The newest is first.")),
      copies.length ? rows(copies.map(copyRow)) : note(_("There is none yet.")),
    ),
  );
}
