// The plain scoreboard, for televisions that know only ES5 and have no server-sent events.

(function () {
  "use strict";

  var POLL_MS = 1000;
  var TIMEOUT_MS = 5000;
  var LINES = 22; // of text, from the top of the screen to the bottom, with ten players

  var catalogue = { language: "", words: {} };
  var shown = "";

  function _(english) {
    return catalogue.words[english] || english;
  }

  function get(path, then) {
    var request = new XMLHttpRequest();
    request.open("GET", path);
    request.timeout = TIMEOUT_MS;
    request.onreadystatechange = function () {
      if (request.readyState === 4) then(request.status === 200 ? request.responseText : "");
    };
    request.send();
  }

  function add(parent, tag, text, className) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.className = className || "";
    return element;
  }

  function write(id, text) {
    document.getElementById(id).textContent = text;
  }

  function announce(text) {
    write("show", text);
    document.getElementById("show").className = text ? "on" : "";
  }

  function showScores(state) {
    var extra = { tournament: ["points", _("Points")], pot: ["tokens", _("Tokens")] }[state.match];
    write("scores", "");
    var table = add(document.getElementById("scores"), "table", "");
    var titles = add(add(table, "thead", ""), "tr", "");
    var body = add(table, "tbody", "");
    add(titles, "th", _("Player"), "name");
    add(titles, "th", _("Total"));
    if (extra) add(titles, "th", extra[1]);
    if (state.deciders) add(titles, "th", _("Decider"));
    state.players.forEach(function (player, at) {
      var seat = at + 1;
      var kind = seat === state.winner ? "winner" : player.out ? "out" : "";
      var row = add(body, "tr", "", kind || (seat === state.player ? "playing" : ""));
      var who = add(row, "th", seat + ". ", "name");
      add(who, "bdi", player.name);
      if (kind) add(who, "small", " " + (kind === "out" ? _("Out") : _("Winner")));
      add(row, "td", player.scores.length ? player.total : "–");
      if (extra) add(row, "td", player[extra[0]]);
      if (state.deciders) add(row, "td", state.deciders[at].join(" · "));
    });
  }

  // The greatest news, and what goes with it.
  function news(state) {
    var highlight = state.highlight;
    var prospect = state.player && (state.prospects || [])[0];
    if (highlight) return [highlight.name + " · " + highlight.headline].concat(highlight.lines);
    if (prospect) return [prospect.promise + " · " + prospect.odds, state.chase];
    return [state.chase || ""];
  }

  function show(state) {
    var told = news(state);
    var dice = state.in_the_air ? state.landed || [] : state.dice;
    var details = [dice.length && _("Dice") + " " + dice.join(" · ")].concat(told.slice(1));
    document.documentElement.lang = state.language;
    document.title = _("Scoreboard");
    write("title", state.bar ? state.bar + " · " + state.title : state.title);
    write("message", state.message);
    announce(told[0]);
    write("throw", details.filter(Boolean).join(" — "));
    showScores(state);
  }

  function poll() {
    var size = Math.min(window.innerHeight / (LINES + 2), window.innerWidth / 30);
    document.body.style.fontSize = size + "px";
    get("/api/state?page", function (text) {
      setTimeout(poll, POLL_MS);
      if (text === shown) return;
      shown = text;
      var state = text && JSON.parse(text);
      window.keepAwake(Boolean(state.player));
      if (!state) {
        announce("");
        return write("message", _("No answer from the box. This page will reconnect."));
      }
      if (state.language === catalogue.language) return show(state);
      get("/api/words", function (words) {
        if (words) catalogue = JSON.parse(words);
        else shown = "again";
        show(state);
      });
    });
  }

  poll();
})();
