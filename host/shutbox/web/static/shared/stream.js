// The program's server-sent events, kept open across restarts.

const RETRY_MS = 700;
const SLOWEST_RETRY_MS = 5000;
// The program sends a beat every 15 s. A box that loses power does not say goodbye.
const SILENCE_MS = 40_000;

/**
 * Listen to `url` for good. `events` maps an event's name to a function of its value, and
 * `onLink` hears true or false as the connection comes and goes.
 */
export function listen(url, events, onLink) {
  let source = null;
  let timer = 0;
  let pause = RETRY_MS;
  let linked = null;

  function report(now) {
    if (linked === now) return;
    linked = now;
    onLink(now);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
    report(false);
  }

  // EventSource retries by itself, but slowly, and gives up for ever after some failures.
  function reconnect() {
    close();
    timer = setTimeout(open, pause);
    pause = Math.min(pause * 1.3, SLOWEST_RETRY_MS);
  }

  function watch() {
    clearTimeout(timer);
    timer = setTimeout(reconnect, SILENCE_MS);
  }

  function open() {
    source = new EventSource(url);
    watch();
    source.addEventListener("open", () => {
      pause = RETRY_MS;
      report(true);
    });
    source.addEventListener("error", reconnect);
    source.addEventListener("beat", watch);
    for (const [name, handle] of Object.entries(events)) {
      source.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
  }

  // A page kept for the Back button must not keep its connection.
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  open();
  return { reconnect };
}
