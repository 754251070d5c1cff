// The buttons under the box. Each does with the hand what a player could do flap by flap.

import { make, setLabel } from "../shared/dom.js";
import { tiles } from "../shared/box/play.js";
import { _ } from "../shared/words.js";

const isSame = (one, other) => String(one) === String(other);

export class Offers {
  #root;
  #hand;
  #state = null;
  #buttons = new Map(); // kept from one state to the next, so that the focus stays on them

  constructor(root, hand) {
    this.#root = root;
    this.#hand = hand;
  }

  /** Takes the program's `state`, or null while there is nothing to be done. */
  show(state) {
    this.#state = state;
    const offers = state ? offersOf(state, this.#hand) : [];
    const hadFocus = this.#root.contains(document.activeElement);
    const buttons = new Map(offers.map((offer) => [offer.key, this.#button(offer)]));
    for (const [key, button] of this.#buttons) if (!buttons.has(key)) button.remove();
    this.#buttons = buttons;
    const focused = document.activeElement;
    [...buttons.values()].forEach((button, at) => {
      const there = this.#root.children[at];
      if (there !== button) this.#root.insertBefore(button, there);
    });
    setLabel(this.#root, state?.menu ? _("Menu") : _("What you can do"));
    if (hadFocus && this.#root.contains(focused)) focused.focus();
    else if (hadFocus && state?.menu) this.#root.firstChild?.focus();
  }

  /** Lowers the flaps of the move that the hints suggest, if they do. */
  takeHint() {
    const best = this.#state && bestMove(this.#state);
    if (best) lower(this.#state, best, this.#hand);
  }

  #button({ key, kind = "", content, label, pressed, act }) {
    const button = this.#buttons.get(key) ?? Object.assign(make("button"), { type: "button" });
    const fresh = make("span", "", ...content);
    // A click is lost if what it began on is replaced before it ends.
    if (button.textContent !== fresh.textContent) button.replaceChildren(...fresh.childNodes);
    button.className = `tool ${kind}`;
    button.onclick = act;
    if (label) setLabel(button, label);
    if (pressed !== undefined) button.setAttribute("aria-pressed", pressed);
    return button;
  }
}

function offersOf(state, hand) {
  const plain = (text, act, kind) => ({ key: text, content: [text], act, kind });
  const raiseAll = plain(_("Raise all"), () => hand.raiseAll(), "urged");
  switch (state.phase) {
    case "menu":
      return state.menu.items.map(({ flap, id, label }) => ({
        key: `item ${flap} ${id}`,
        content: [...tiles([flap]), " ", label],
        act: () => hand.tip(flap),
      }));
    case "reset":
      return state.player
        ? [raiseAll]
        : [raiseAll, ...(state.can_rematch ? [plain(_("Play again"), () => hand.ask("rematch"))] : [])];
    case "lobby":
      if (state.down.length) return [raiseAll];
      return state.can_rematch ? [plain(_("Play again"), () => hand.ask("rematch"))] : [];
    case "house":
      return [plain(_("Skip to the result"), () => hand.tap())];
    case "move":
    case "roll": {
      const offers = state.moves.map((move) => moveOffer(state, move, hand));
      if (state.other_dice) {
        offers.unshift(plain(_("Use {dice}", { dice: state.other_dice }), () => hand.ask("other-dice")));
      }
      if (state.wrong.length) {
        offers.unshift(plain(_("Put back"), () => lower(state, state.chosen, hand), "urged"));
      }
      return offers;
    }
    default:
      return [];
  }
}

/** The one that the screen names. */
function bestMove({ phase, hint, chosen, moves }) {
  if (!hint || (phase !== "move" && phase !== "roll")) return null;
  // The hint follows the flaps that are down, so it would call any finished move the best.
  // The screen then names none, and the first move is the best of all.
  return isSame(hint, chosen) ? moves[0] : hint;
}

function moveOffer(state, move, hand) {
  const flaps = [...move].reverse();
  const isBest = isSame(move, bestMove(state));
  const isChosen = isSame(move, state.chosen) && !state.wrong.length;
  const label = _("Lower {flaps}", { flaps: flaps.join(" + ") });
  return {
    key: `move ${move}`,
    kind: isBest ? "move best" : "move",
    content: [...(isBest ? [make("small", "", _("Best"))] : []), ...tiles(flaps)],
    label: isBest ? [_("Best"), label].join(", ") : label,
    pressed: isChosen,
    act: () => lower(state, isChosen ? [] : move, hand),
  };
}

/** Leaves down only the flaps of this turn's final moves, and those of `move`. */
function lower(state, move, hand) {
  const movable = state.flaps.filter((flap) => !state.stuck.includes(flap));
  const isDown = (flap) => move.includes(flap) || !state.open.includes(flap);
  hand.arrange(movable.filter((flap) => !isDown(flap)), movable.filter(isDown).reverse());
}
