// The form for the next match's rules, players and stake, and for the names. Styled by table.css.

import { make, setLabel, setText } from "./dom.js";
import { _ } from "./words.js";

const SEATS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const ROWS = 3; // of names: the columns come and go, and the form keeps its height

export class TableForm {
  #form;
  #send;
  #table = null;
  #parts = null;
  #pointing = false;
  #sending = new Map(); // each field's latest change that has had no answer yet
  #refused = new Map(); // each field whose latest answer was a refusal, and the line that says why
  #edits = 0;

  /** Every change is sent as it is made: `send("table" or "name", body)` resolves as `post` does. */
  constructor(form, send) {
    this.#form = form;
    this.#send = send;
    form.classList.add("table-form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => this.#changed(target));
    form.addEventListener("input", () => this.#edits++);
    // Enter hands the keyboard back to the game.
    form.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.matches("input")) target.blur();
    });
    // So does a choice made with the mouse; with the arrow keys, each step is a change.
    form.addEventListener("pointerdown", () => (this.#pointing = true));
    form.addEventListener("keydown", () => (this.#pointing = false));
  }

  /** Takes the program's `table` event. */
  show(table) {
    this.#table = table;
    this.#parts ??= this.#build();
    const { rules, players, stake, names, choices, note } = this.#parts;
    const games = Object.keys(table.games);
    if ([...rules.options].map((option) => option.value).join() !== games.join()) {
      rules.replaceChildren(...games.map((name) => new Option("", name)));
      this.#clear(rules);
    }
    // A stake that is still being typed when the match starts is sent, so that its refusal is seen.
    if (!table.in_lobby) stake.blur();
    // A field that is gone takes its refusal with it.
    if (table.stake === null) this.#clear(stake);
    for (const input of names.slice(table.players)) this.#clear(input);
    for (const option of rules.options) setText(option, table.games[option.value]);
    for (const option of players.options) option.disabled = option.value < table.fewest_players;
    this.#fill(rules, table.rules);
    this.#fill(players, table.players);
    this.#fill(stake, table.stake ?? "");
    stake.parentElement.hidden = table.stake === null;
    names.forEach((input, at) => {
      this.#fill(input, table.names[at]);
      input.disabled = at >= table.players;
      input.hidden = at >= Math.ceil(table.players / ROWS) * ROWS;
      input.placeholder = _("Player {number}", { number: at + 1 });
      setLabel(input, _("Name of player {number}", { number: at + 1 }));
    });
    setText(rules.previousSibling, _("Rules"));
    setText(players.previousSibling, _("Players"));
    setText(stake.previousSibling, _("Stake"));
    setText(this.#parts.legend, _("Names, up to {count} characters", { count: table.longest_name }));
    choices.disabled = !table.in_lobby;
    setText(note, table.in_lobby ? "" : _("Rules and players change between matches."));
    for (const [field, { what, undo }] of this.#refused) {
      setText(what, field.placeholder || field.previousSibling.textContent);
      setText(undo, _("Undo"));
    }
  }

  relabel() {
    if (this.#table) this.show(this.#table);
  }

  /** Sends what is being typed, and again what was refused. Resolves to whether all was taken. */
  async finish() {
    document.activeElement?.blur();
    const edits = this.#edits;
    for (const field of this.#refused.keys()) if (!this.#sending.has(field)) this.#changed(field);
    await Promise.all(this.#sending.values());
    return !this.#refused.size && edits === this.#edits;
  }

  #build() {
    const field = (tag, name, more = {}) => Object.assign(make(tag), { name }, more);
    const label = (control) => make("label", control.name, make("span"), control);
    const rules = field("select", "rules");
    const players = field("select", "players");
    players.append(...SEATS.map((count) => new Option(count)));
    const stake = field("input", "stake", { type: "number", min: 1, inputMode: "numeric" });
    // No maxlength: it would count an emoji twice, and cut a pasted name in silence.
    const typing = { autocomplete: "off", autocapitalize: "words", spellcheck: false };
    const names = SEATS.map(() => field("input", "name", typing));
    const choices = make("fieldset", "choices", ...[rules, players, stake].map(label));
    const legend = make("legend");
    const note = make("p", "note");
    const problems = make("ul", "problems");
    this.#form.replaceChildren(choices, make("fieldset", "names", legend, ...names), problems, note);
    return { rules, players, stake, names, choices, legend, note, problems };
  }

  async #changed(field) {
    if (field.type === "number" && field.value) field.value = Math.round(field.value);
    const { name, value } = field;
    if (this.#pointing && field.matches("select")) field.blur();
    const answer = name === "name"
      ? this.#send("name", { player: this.#parts.names.indexOf(field) + 1, name: value })
      : this.#send("table", { [name]: name === "rules" ? value : Number(value) });
    this.#sending.set(field, answer);
    const refusal = await answer;
    if (this.#sending.get(field) !== answer) return;
    this.#sending.delete(field);
    if (refusal) this.#refuse(field, refusal.why);
    else this.#clear(field);
  }

  // Each field has a line of its own, so that no other field's answer can take it away.
  #refuse(field, reason) {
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
    setText(this.#refused.get(field).why, reason);
    this.show(this.#table);
  }

  #withdraw(field) {
    field.blur(); // Safari leaves the focus where it was when a button is tapped
    this.#sending.delete(field);
    this.#clear(field);
    this.show(this.#table);
  }

  #clear(field) {
    this.#refused.get(field)?.line.remove();
    this.#refused.delete(field);
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }

  // What is being typed or sent, or waits to be corrected, is not taken from under the fingers.
  #fill(field, value) {
    const typing = field === document.activeElement && field.matches("input");
    if (!typing && !this.#refused.has(field) && !this.#sending.has(field)) field.value = value;
  }
}
