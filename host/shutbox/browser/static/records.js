// Against losing the records: lasting storage, and two buttons that save and load them as a file.

import { make, setText } from "../shared/dom.js";
import { Draft } from "../shared/drafts.js";
import { _ } from "../shared/words.js";

const LARGEST_MB = 50;
const justLoaded = new Draft("loaded", "sessionStorage");
let hasAsked = false;

/** Firefox puts this to the player, so it is for when a match has ended or a file is loaded. */
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

const refusals = (name) => ({
  foreign: _("{name} is not a file of records. Choose one that “Save records” has made.", { name }),
  damaged: _("{name} is cut short or damaged. Copy it again, or choose another backup.", { name }),
  newer: _("{name} was saved by a newer version of this site. Go online, and load the page again.", { name }),
  outdated: _("This browser’s records belong to a newer version of this site. Go online, and load the page again."),
  large: _("{name} is too large: records take at most {count} MB.", { name, count: LARGEST_MB }),
  unread: _("{name} could not be read.", { name }),
  unstored: _("This browser would not store the records. It may be full."),
});

export class RecordsFile {
  #call;
  #storage;
  #save = Object.assign(make("button", "tool"), { type: "button" });
  #load = Object.assign(make("button", "tool"), { type: "button" });
  #line = make("p");
  #news = () => "";
  root = make("div", "records-file", this.#save, this.#load, this.#line);

  /** `call` sends Python a message. It answers by way of `download`, `refuse` and `offer`. */
  constructor(call, storage) {
    this.#call = call;
    this.#storage = storage;
    const picker = Object.assign(make("input"), { type: "file", hidden: true });
    this.root.append(picker);
    this.#line.setAttribute("aria-live", "polite");
    this.#save.onclick = () => call("save_records");
    this.#load.onclick = () => picker.click();
    picker.onchange = async () => {
      if (picker.files.length) await this.#read(picker.files[0]);
      picker.value = ""; // or the same file could not be chosen again
    };
    const name = justLoaded.value;
    justLoaded.value = null;
    if (name) askToPersist();
    this.#say(() => (name ? _("The records of {name} are loaded.", { name }) : ""));
    // The page's language is set once its words are in.
    new MutationObserver(() => this.#say(this.#news)).observe(document.documentElement, { attributeFilter: ["lang"] });
  }

  download(name, content) {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(make("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000); // a phone may first ask where it goes
    this.#say(() => _("Look for {name} among your downloads.", { name }));
  }

  refuse(name, why) {
    this.#say(() => [refusals(name)[why], _("Nothing has changed.")].join(" "));
    this.#line.scrollIntoView({ block: "nearest" });
  }

  async offer(name, theirs, ours, games, notes) {
    const question = [
      _("Replace the records, the names and any match in this browser with those of {name}?", { name }),
      _("Matches in the file: {theirs}. Matches here, which would be lost: {ours}.", { theirs, ours }),
      _("To keep them, cancel and press “Save records” first."),
    ];
    if (!confirm(question.join("\n\n"))) return this.#say(() => _("Nothing has changed."));
    if (!(await this.#storage.replace({ games, notes }))) return this.refuse(name, "unstored");
    justLoaded.value = name;
    // The address has the old table's choices, and would lay them over the file's.
    history.replaceState(null, "", location.pathname);
    location.reload();
  }

  async #read(file) {
    this.#say(() => "");
    if (file.size > LARGEST_MB * 1e6) return this.refuse(file.name, "large");
    const content = await file.arrayBuffer().catch(() => null);
    if (content) this.#call("check_records", file.name, new Uint8Array(content));
    else this.refuse(file.name, "unread");
  }

  #say(news) {
    this.#news = news;
    setText(this.#save, _("Save records"));
    setText(this.#load, _("Load records"));
    setText(this.#line, news());
  }
}
