// The form of names and rules while Python loads. It only guesses at what Python will say:
// each change also waits for Python, which checks it as usual.

import { Draft } from "../shared/drafts.js";

const CHOICES = ["rules", "players", "names", "opponent", "real_dice", "hints", "assist", "glance", "language", "in_lobby"];
const last = new Draft("lobby");

export const lastLanguage = () => last.value?.language;

/** Takes Python's `form` event, for the next visit to begin with. */
export function remember(form) {
  const choices = Object.fromEntries(CHOICES.map((key) => [key, form[key]]));
  if (JSON.stringify(choices) !== JSON.stringify(last.value)) last.value = choices;
}

export class EarlyLobby {
  #form;
  #games;
  #show;

  /** `form` is a new box's, and `games` has what each game changes in it. */
  constructor(form, games, show) {
    this.#form = form;
    this.#games = games;
    this.#show = show;
    const link = new URLSearchParams(location.search);
    const [rules, players] = [link.get("rules")?.toLowerCase(), link.get("players")];
    this.#change({
      ...last.value,
      ...(Object.hasOwn(games, rules) && { rules }),
      ...(/^[1-9]$/.test(players) && { players: Number(players) }),
    });
  }

  /** Takes a request on its way to Python. */
  follow(path, fields) {
    if (path === "/api/table" || path === "/api/prefer") this.#change(fields);
    if (path !== "/api/name") return;
    this.#change({ names: Object.assign([...this.#form.names], { [fields.player - 1]: fields.name }) });
  }

  #change(choices) {
    const form = { ...this.#form, ...this.#games[choices.rules], ...choices };
    const fewest = Math.max((this.#games[form.rules]?.fewest_players ?? 1) - (form.opponent !== "none"), 1);
    this.#form = { ...form, fewest_players: fewest };
    this.#show({ ...this.#form, players: Math.max(form.players, fewest) });
  }
}
