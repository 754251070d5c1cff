// The form for all that a table can choose, and for the names. Styled by table.css.

import { make, setLabel, setText } from "../dom.js";
import { Draft } from "../drafts.js";
import { Games } from "./games.js";
import { RulesPanel } from "./glance.js";
import { readNames } from "./lists.js";
import { Regulars } from "./regulars.js";
import { Spellings } from "./spellings.js";
import { _ } from "../words.js";

const SEATS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const PREFERENCES = ["assist", "hints", "sound", "language"]; // these may change in mid-match
const TYPED = "input:not([type=checkbox])";
const TOUCH_MS = 30_000; // the box takes a table to be in use for two minutes after a touch
const [NO_ANSWER, NOT_NOW] = [0, 409];

export class TableForm {
  #form;
  #send;
  #leavesOut;
  #table = null;
  #parts = null;
  #pointing = false;
  #sending = new Map(); // each field's latest change that has had no answer yet
  #refused = new Map(); // each field whose latest answer was a refusal, and the line that says why
  #edits = 0;
  #touchedAt = -Infinity;
  #unsaved = new Map(); // each field that the box has not taken yet, and what the box had for it
  #draft = new Draft("table", "sessionStorage");

  /**
   * Every change is sent as it is made: `send(route, read)` posts `read()`, and resolves as `post` does.
   * `leavesOut` names the controls that the page has elsewhere.
   */
  constructor(form, send, { leavesOut = [] } = {}) {
    this.#leavesOut = leavesOut;
    form.noValidate = true; // the box checks, and says why in the table's language
    this.#form = form;
    this.#send = send;
    form.classList.add("table-form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => this.#changed(target));
    form.addEventListener("input", ({ target }) => {
      this.#edits++;
      this.#parts.spellings.show();
      this.#keep(target);
      if (target.matches(TYPED)) this.#touch();
    });
    form.addEventListener("paste", (event) => event.target.name === "name" && this.#paste(event));
    // Enter hands the keyboard back to the game.
    form.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.matches(TYPED)) target.blur();
    });
    // So does a choice made with the mouse; with the arrow keys, each step is a change.
    form.addEventListener("pointerdown", () => (this.#pointing = true));
    form.addEventListener("keydown", () => (this.#pointing = false));
  }

  /** Takes the program's `table` event. */
  show(table) {
    const before = this.#table;
    this.#table = table;
    this.#parts ??= this.#build();
    const { fields, names, panel, note, games, spellings } = this.#parts;
    const { rules, players, opponent, language } = fields;
    this.#offer(rules, Object.entries(table.games).map(([name, game]) => [name, game.title]));
    this.#offer(fields.match, Object.entries(table.matches));
    this.#offer(opponent, Object.entries(table.opponents));
    this.#offer(fields.assist, Object.entries(table.assists));
    this.#offer(language, Object.entries(table.languages));
    for (const option of players.options) option.disabled = option.value < table.fewest_players;
    for (const option of language.options) option.lang = option.value;
    panel.show(table);

    if (before && before !== table) this.#outdate(before);

    const gone = {
      match: table.match === null,
      stake: table.stake === null,
      hints: !table.offers_hints,
      sound: !table.offers_sound,
      language: language.options.length < 2,
      seat: !table.can_join,
      rematch: !table.can_rematch,
      skip: !table.called,
    };
    for (const [name, label] of Object.entries(labels())) {
      const field = fields[name];
      const isButton = field.matches("button");
      const isGone = gone[name] || this.#leavesOut.includes(name);
      // A field that is gone takes its refusal with it.
      if (isGone) this.#forget(field);
      (isButton ? field : field.parentElement).hidden = isGone;
      setText(isButton ? field : field.previousSibling, label);
      if (!isButton) this.#fill(field, table[name] ?? "");
    }
    names.forEach((input, at) => {
      input.hidden = at >= table.players;
      input.disabled = table.is_heat;
      if (input.hidden && !this.#sending.has(input)) this.#forget(input);
      this.#fill(input, table.names[at]);
      input.placeholder = _("Player {number}", { number: at + 1 });
      setLabel(input, _("Name of player {number}", { number: at + 1 }));
    });
    setText(this.#parts.legend, _("Names, up to {count} characters", { count: table.longest_name }));
    const locked = table.is_heat
      ? _("This is a heat of the knock-out. Ask for a casual game first.")
      : _("Rules and players change between matches.");
    setText(note, table.in_lobby ? "" : locked);
    const seated = table.names.slice(0, table.players);
    this.#parts.regulars.show(seated.includes("") && !table.is_heat ? table.regulars : [], seated);
    games.show(table);
    spellings.show();
    for (const [field, { what, undo }] of this.#refused) {
      setText(what, field.placeholder || labels()[field.name]);
      setText(undo, _("Undo"));
      undo.hidden = field.matches("button");
    }
    if (!before) this.#restore();
  }

  /** To be called when the box is back: what did not reach it is sent again. */
  reconnected() {
    for (const [field, { status }] of [...this.#refused]) if (status === NO_ANSWER) this.#retry(field);
  }

  relabel() {
    if (this.#table) this.show(this.#table);
  }

  /** Sends what is being typed, and again what was refused. Resolves to whether all was taken. */
  async finish() {
    document.activeElement?.blur();
    const edits = this.#edits;
    for (const field of this.#refused.keys()) {
      if (field.matches("button")) this.#clear(field);
      else if (!this.#sending.has(field)) this.#changed(field);
    }
    await Promise.all(this.#sending.values());
    return !this.#refused.size && edits === this.#edits;
  }

  #build() {
    const field = (tag, name, more = {}) => Object.assign(make(tag), { name }, more);
    const toggle = (name) => field("input", name, { type: "checkbox", role: "switch" });
    const button = (name) => field("button", name, { type: "button", className: "tool" });
    const all = [
      ...["rules", "match", "players", "opponent", "assist", "language"].map((name) => field("select", name)),
      field("input", "stake", { type: "number", min: 1, inputMode: "numeric" }),
      ...["real_dice", "hints", "sound"].map(toggle),
      ...["seat", "rematch", "skip"].map(button),
    ];
    const fields = Object.fromEntries(all.map((each) => [each.name, each]));
    const label = (name) => {
      const kind = fields[name].type === "checkbox" ? "switch" : name;
      return make("label", kind, make("span"), fields[name]);
    };
    const group = (...names) => make("fieldset", "", ...names.map(label));
    fields.players.append(...SEATS.map((count) => new Option(count)));
    for (const each of [fields.seat, fields.rematch, fields.skip]) each.onclick = () => this.#changed(each);
    // No maxlength: it would count an emoji twice, and cut a pasted name in silence.
    const typing = { autocomplete: "off", autocapitalize: "words", spellcheck: false };
    const names = SEATS.map(() => field("input", "name", typing));
    const games = new Games((name) => this.#enter(fields.rules, name));
    const panel = new RulesPanel(group("rules", "players", "match"), games.root, group("opponent", "stake", "real_dice"));
    const regulars = new Regulars((name) => {
      const free = names.find((input) => !input.hidden && !input.value);
      if (free) this.#enter(free, name);
    });
    const legend = make("legend");
    const note = make("p", "note");
    const unseated = make("p", "problem");
    const problems = make("ul", "problems");
    this.#form.replaceChildren(
      fields.skip,
      fields.rematch,
      panel.root,
      note,
      make("fieldset", "names", legend, ...names),
      unseated,
      regulars.root,
      fields.seat,
      problems,
      group("assist", "hints", "sound", "language"),
    );
    return { fields, names, panel, legend, note, unseated, problems, games, regulars, spellings: new Spellings(names) };
  }

  #offer(select, choices) {
    if ([...select.options].map((option) => option.value).join() !== choices.map(([value]) => value).join()) {
      select.replaceChildren(...choices.map(([value]) => new Option("", value)));
      this.#forget(select);
    }
    choices.forEach(([, label], at) => setText(select.options[at], label));
  }

  #seat(field) {
    return this.#parts.names.indexOf(field) + 1;
  }

  #inTheBox(field, table = this.#table) {
    return field.name === "name" ? table.names[this.#seat(field) - 1] : table[field.name];
  }

  // A button names what it was pressed for. A field is read when it is sent, which may be later.
  #request(field) {
    const { name } = field;
    const { called, players } = this.#table;
    if (field.matches("button")) return [name, () => ({ skip: { group: called }, seat: { seat: players + 1 } })[name] ?? {}];
    if (name === "name") return [name, () => ({ player: this.#seat(field), name: field.value })];
    return [PREFERENCES.includes(name) ? "prefer" : "table", () => ({ [name]: valueOf(field) })];
  }

  #enter(field, value) {
    field[holder(field)] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    this.#changed(field);
  }

  // A list fills the seats from this one on, and adds those that are missing.
  #paste(event) {
    const { fields, names } = this.#parts;
    const text = event.clipboardData.getData("text");
    const [pasted, from] = [readNames(text), this.#seat(event.target) - 1];
    if (!pasted.length || pasted[0] === text.trim()) return;
    event.preventDefault();
    const seats = Math.min(from + pasted.length, this.#table.in_lobby ? SEATS.length : this.#table.players);
    if (seats > this.#table.players) this.#enter(fields.players, seats);
    names.slice(from, seats).forEach((input, at) => this.#enter(input, pasted[at]));
    const left = pasted.slice(seats - from);
    setText(this.#parts.unseated, left.length ? _("No seat for {names}.", { names: left.join(", ") }) : "");
  }

  #touch() {
    if (performance.now() - this.#touchedAt < TOUCH_MS) return;
    this.#touchedAt = performance.now();
    this.#send("touch", () => ({}));
  }

  async #changed(field) {
    if (field.type === "number" && field.value) field.value = Math.round(field.value);
    if (this.#pointing && field.matches("select")) field.blur();
    const value = field[holder(field)];
    const answer = this.#send(...this.#request(field));
    this.#sending.set(field, answer);
    const refusal = await answer;
    if (this.#sending.get(field) !== answer) return;
    this.#sending.delete(field);
    if (refusal) this.#refuse(field, refusal);
    else if (value === field[holder(field)]) this.#forget(field);
    else this.#clear(field);
  }

  #retry(field) {
    this.#clear(field);
    if (!field.matches("button")) this.#changed(field);
  }

  // The box has changed. What it could not take then, it may take now, or have had from another phone.
  #outdate(before) {
    const table = this.#table;
    if (table.in_lobby !== before.in_lobby) setText(this.#parts.unseated, "");
    for (const [field, { status }] of [...this.#refused]) {
      const cause = (each) => String(field.name === "name" ? [each.names, each.players] : each.in_lobby);
      const isOvertaken = this.#inTheBox(field) !== this.#inTheBox(field, before);
      if (field.matches("button") || isOvertaken) this.#forget(field);
      else if (status === NOT_NOW && cause(table) !== cause(before)) this.#retry(field);
    }
  }

  #keep(field) {
    this.#unsaved.set(field, this.#inTheBox(field));
    this.#store();
    setText(this.#parts.unseated, "");
  }

  #store() {
    this.#draft.value = [...this.#unsaved].map(([field, had]) => [field.name, this.#seat(field), had, field[holder(field)]]);
  }

  // A draft is dropped if the box has moved on, lest it land on another group's table.
  #restore() {
    const { fields, names } = this.#parts;
    for (const [name, seat, had, value] of this.#draft.value ?? []) {
      const field = names[seat - 1] ?? fields[name];
      if (field && this.#inTheBox(field) === had) this.#enter(field, value);
    }
    this.#store();
  }

  // Each field has a line of its own, so that no other field's answer can take it away.
  #refuse(field, { status, why: reason }) {
    if (!this.#refused.has(field)) {
      const id = `refusal-${[...this.#form.elements].indexOf(field)}`;
      const what = make("b");
      const why = Object.assign(make("span"), { role: "alert" });
      const text = Object.assign(make("span", "", what, " ", why), { id });
      const undo = Object.assign(make("button", "tool"), { type: "button" });
      const line = make("li", "problem", text, undo);
      undo.addEventListener("click", () => this.#withdraw(field));
      for (const described of [field, undo]) described.setAttribute("aria-describedby", id);
      field.setAttribute("aria-invalid", "true");
      this.#parts.problems.append(line);
      this.#refused.set(field, { line, what, why, undo });
    }
    this.#refused.get(field).status = status;
    setText(this.#refused.get(field).why, reason);
    this.show(this.#table);
    // A form that scrolls within its slate could hide the line.
    if (this.#form.scrollHeight > this.#form.clientHeight) {
      this.#refused.get(field)?.line.scrollIntoView({ block: "nearest" });
    }
  }

  #withdraw(field) {
    field.blur(); // Safari leaves the focus where it was when a button is tapped
    this.#sending.delete(field);
    this.#forget(field);
    this.show(this.#table);
  }

  #forget(field) {
    this.#clear(field);
    if (this.#unsaved.delete(field)) this.#store();
  }

  #clear(field) {
    this.#refused.get(field)?.line.remove();
    this.#refused.delete(field);
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }

  // What is being typed or sent, or waits to be corrected, is not taken from under the fingers.
  #fill(field, value) {
    const typing = field === document.activeElement && field.matches(TYPED);
    if (typing || this.#refused.has(field) || this.#sending.has(field)) return;
    field[holder(field)] = value;
  }
}

function labels() {
  return {
    rules: _("Rules"),
    match: _("Kind of match"),
    players: _("Players"),
    stake: _("Stake"),
    opponent: _("Opponent"),
    real_dice: _("Real dice"),
    assist: _("Help with the sums"),
    hints: _("Hints"),
    sound: _("Sound"),
    language: _("Language"),
    seat: _("Add a player"),
    rematch: _("Rematch"),
    skip: _("Skip this group"),
  };
}

const holder = (field) => (field.type === "checkbox" ? "checked" : "value");

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.name !== "players" && field.name !== "stake") return field.value;
  // JSON would write a huge number as a fraction. 0 is out of range too, and gets the same answer.
  return Number.isSafeInteger(Number(field.value)) ? Number(field.value) : 0;
}
