// The search. It takes a spec as the command line does, and a name that no leaf has is looked for as a word.

// Alternatives, each a list of terms that must all hold. A bracket or quote may still be open, as while it is typed.
function parseSearch(text) {
  const alternatives = [[]];
  const token = /(,)|((?:~|exclude:)\s*)?(?:\[([^\]]*)\]?|"([^"]*)"?|([^\s,~["]+))/g;
  for (const [, comma, negation, tag, quoted, word] of text.toLowerCase().matchAll(token)) {
    if (comma) alternatives.push([]);
    else alternatives.at(-1).push({ negated: Boolean(negation), tag, name: quoted ?? word });
  }
  return alternatives.filter((terms) => terms.length);
}

// Whether `text` is the pieces with anything between them. A regular expression could take exponential time.
function fitsPieces(text, [first, ...rest]) {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : Infinity;
  for (const piece of rest) at = text.includes(piece, at) ? text.indexOf(piece, at) + piece.length : Infinity;
  return text.endsWith(last) && at <= text.length - last.length;
}

// As `name_matches` in names.rs.
function leavesNamed(name) {
  const pieces = name.replace(/\/+$/, "").split("*");
  const ancestors = (id) => [id, ...[...id.matchAll(/\//g)].map(({ index }) => id.slice(0, index))];
  const isNamed = ({ id }) => id.startsWith(pieces[0]) && ancestors(id).some((it) => fitsPieces(it, pieces));
  return new Set(leaves.filter(isNamed));
}

// The words by which a leaf, a message, a cause or a list of functions is found. Many results share each.
const wordsByThing = new Map();
function hasWord(thing, wordsOf, word) {
  if (!wordsByThing.has(thing)) wordsByThing.set(thing, wordsOf(thing).toLowerCase());
  return wordsByThing.get(thing).includes(word);
}

const mentions = (word) => (result) =>
  hasWord(result.leaf, ({ id, rule }) => `${id} ${rule}`, word) ||
  hasWord(result.detail, ({ message }) => message, word) ||
  hasWord(result.apis, (names) => names.join(" "), word) ||
  Boolean(result.cause && hasWord(result.cause, ({ header }) => header.textContent, word));

function testOf({ tag, name }) {
  if (tag === ".") return ({ leaf }) => leaf.tags.includes("stress") || leaf.tags.includes("hazard");
  if (tag !== undefined) return ({ leaf }) => leaf.tags.includes(tag.replace(/^\./, ""));
  const word = name.replace(/\(\)?$/, "");
  const call = data.functions.find((it) => it.toLowerCase() === word);
  if (call) return ({ apis }) => apis.includes(call);
  const named = leavesNamed(name);
  return named.size ? ({ leaf }) => named.has(leaf) : mentions(word);
}

// A test of results, and the terms that none meets.
function compileSearch(text = "") {
  const alternatives = parseSearch(text).map((terms) => terms.map((term) => ({ ...term, test: testOf(term) })));
  const meets = (result, terms) => terms.every(({ negated, test }) => test(result) !== negated);
  return {
    isFound: (result) => !alternatives.length || alternatives.some((terms) => meets(result, terms)),
    unmatched: alternatives.flat().filter(({ test }) => !results.some(test)).map(({ tag, name }) => name ?? `[${tag}]`),
  };
}
