// What the browser keeps for a page, so that a reload loses nothing that was typed.

export function stored(use, kind = "localStorage") {
  try {
    return use(window[kind]);
  } catch {
    return null; // storage may be switched off, and is only a convenience
  }
}

/** Any JSON value, or null. Kept in "sessionStorage", it is this tab's alone. */
export class Draft {
  #key;
  #kind;

  constructor(name, kind = "localStorage") {
    this.#key = `draft ${location.pathname} ${name}`;
    this.#kind = kind;
  }

  get value() {
    return stored((storage) => JSON.parse(storage.getItem(this.#key)), this.#kind);
  }

  set value(value) {
    stored((storage) => (value ? storage.setItem(this.#key, JSON.stringify(value)) : storage.removeItem(this.#key)), this.#kind);
  }
}

/** Gives the field what it held last time, and keeps what it is given from now on. */
export function keep(field) {
  const draft = new Draft(field.id);
  if (draft.value) field.value = draft.value;
  field.addEventListener("input", () => (draft.value = field.value));
  return draft;
}
