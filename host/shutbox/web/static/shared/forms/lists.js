// Reading a list of names as people type it, or paste it from a chat or a spreadsheet.

const LINE_END = /\r\n|[\n\r\v\u0085\u2028\u2029]/;
const UNSEEN = /[\u200b\u200e\u200f\u2060\ufeff]/g;
// "[12/03/2026, 21:05] Ann: " and "12/03/2026, 21:05 - Ann: ", before what Ann wrote.
const CHAT_STAMP = /^(?:\[[^\]]*\d:\d\d[^\]]*\]|[\d/.-]{6,10},? \d\d?:\d\d\S*(?:\s[ap]m)? -)\s(?:[^:]+:\s)?/i;
const CELL = / *(?:"((?:[^"]|"")*)"|[“«]([^”»]*)[”»])[^\S\t]*(?=[\t,;，、；،]|$)|([^\t,;，、；،]+)/g;
const NUMBER = /^(?:[(（#]?\p{Nd}{1,3}\s?(?:[.)）:．：]+(?!\p{Nd})|[-–/](?=\s))|#\d+\s|[①-⑳]|\d+\ufe0f?\u20e3|🔟)\s*/u;
const LATER_NUMBER = /\s(?=\d{1,2}[.)]\s*\p{L})/gu;
const BULLET = /^(?:(?:[-–—*+>•·‣◦▪▫●○■□・☐☑✓✔✅]\ufe0f?|\[[ x]\])\s*)+/iu;
const BOLD = /(\*{1,2})([^*\s][^*]*)\1/g;
const ONLY_FIGURES = /^[\p{Nd}\s.,:/+-]+$/u;
const TITLE = /^(?:(?:first |full |player )?names?|players|noms?|prénoms?|joueurs|姓名|名字)$/i;

export function readNames(text) {
  const lines = text.replace(UNSEEN, "").split(LINE_END).map((line) => line.replace(CHAT_STAMP, "").replace(BOLD, "$2"));
  let rows = withoutCounting(lines.filter((line) => line.trim() && !/\p{L}\s?[:：]\s*$/u.test(line))).map(cellsOf);
  const titles = rows.findIndex((row) => row.some((cell) => TITLE.test(cell)));
  if (titles >= 0 && titles < Math.min(3, rows.length - 1)) {
    const [header, column] = [rows[titles], rows[titles].findIndex((cell) => TITLE.test(cell))];
    rows = rows.slice(titles + 1).map((row) => (header.length > 1 ? [row[column] ?? ""] : row));
  }
  // Beside names, figures are a column of numbers. With no names at all, they are the names.
  const hasWords = rows.flat().some((cell) => cell && !ONLY_FIGURES.test(cell));
  const isName = (cell, row) => cell && !(hasWords && row.length > 1 && ONLY_FIGURES.test(cell));
  return rows.flatMap((row) => row.filter((cell) => isName(cell, row)));
}

/** The line that `readNames` reads as just this name. */
export function asLine(name) {
  const [read, more] = readNames(name);
  return read === name && !more ? name : `"${name.replaceAll('"', '""')}"`;
}

// "1 Ann" has a number and "50 Cent" has none: only the count from line to line tells them apart.
function withoutCounting(lines) {
  const numbers = lines.map((line) => /^\s*(\d{1,3})(?: +(?=\p{L})|\s*$)/u.exec(line));
  const found = numbers.filter(Boolean).map((match) => Number(match[1]));
  const counts = found.length > 1 && found.every((number, at) => number === found[0] + at);
  if (!counts || !lines.some((line) => /\p{L}/u.test(line))) return lines;
  return lines.map((line, at) => line.slice(numbers[at]?.[0].length));
}

// Empty cells are kept, so that the columns stay in line. Within quotes, nothing is a mark.
function cellsOf(line) {
  const spread = NUMBER.test(line.trim()) ? line.replace(LATER_NUMBER, "\t") : line;
  const padded = spread.replace(/(^|[\t,;])(?=[\t,;]|$)/g, "$1 ");
  return [...padded.matchAll(CELL)].map(([, straight, curly, bare]) =>
    (straight?.replaceAll('""', '"') ?? curly ?? bare.trim().replace(BULLET, "").replace(NUMBER, "").replace(/。$/, "")).trim(),
  );
}
