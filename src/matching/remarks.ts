const anyOf = (phrases: string): string => `(?:${phrases.trim().split(/,\s*/).join('|')})`;
const pattern = (source: string): RegExp => new RegExp(source, 'iu');

const DEFINITE = anyOf('the, that, this, my, our');
const DEGREE = anyOf(`
  so, really, pretty, very, much, way, far, quite, just, still, definitely, probably, a lot, a bit,
  the, my, our, by far`);
const PRAISE = anyOf(`
  good, great, nice, nicer, nicest, fine, perfect, better, best, awesome, amazing, lovely, cool,
  excellent, fantastic, right, ok, okay, promising, close, closer, closest, favou?rite, winner, keeper,
  well`);
const PORTUGUESE_PRAISE = anyOf('[oó]tim[oa], bo[am], lind[oa], perfeit[oa], melhor, legal, top');
const CLAUSE_END = '(?=,|\\W*$)';
const SEEMS = anyOf(
  'is, was, looks, looked, seems, seemed, works, worked, came out, turned out, would be',
);
const USE = anyOf(`
  base, basis, baseline, start, starting point, reference, source, template, input, parent, init,
  final`);
/** Verbs that are not likely to begin a prompt, and those that are: "save the whales". */
const EDIT = anyOf(`
  upscale, remix, re-?run, redo, regenerate, re-?roll, re-?render, recreate, rework, retry, refine,
  tweak, edit, modify, vary, inpaint, outpaint, enhance, improve, animate, crop, resize, download,
  export, duplicate, inspect, preview, finali[sz]e, iterate on, branch (?:off|from), start from`);
const HANDLE = anyOf(`
  save, keep, share, copy, print, fix, label, tag, delete, erase, fork, extend, repeat, polish, review,
  describe, build on, work on, stick with`);

const CLAUSE_START = '(?<=^|[,.;] |\\b(?:but|mas) )';
const NOT = " ?n(?:['’]?t|ot)";

/** Negations of the talk, not of the description: "I can't find the fog one" asks for fog. */
const DENIALS = [
  `${CLAUSE_START}(?:(?:i|we) )?(?:do|did|ca|can|could|have|would)${NOT} (?:quite |seem to )?(?:remember|recall|know|find|locate)\\b`,
  `^(?:i|we) (?:do|ca|can|have|would)${NOT} (?:seen?|mind)(?= ${DEFINITE} )`,
  `${CLAUSE_START}(?:i(?:['’]?m| am) )?not (?:so |quite )?sure\\b`,
  `${CLAUSE_START}(?:eu )?n[aã]o (?:me )?(?:lembro|sei|acho|achei|encontro|encontrei)\\b`,
  `^(?:why )?(?:do|did|have|is|was|ca|could|would|wo)n['’]?t (?:you|we|i|it|that|there)\\b|^why not\\b`,
  `^(?:(?:no|nope|wait) )+(?=(?:the|that|i|we|go|show|give|use)\\b)|^not (?:that|this) one (?=the\\b)`,
  `^(?:i do${NOT} (?:like|want)|not) (?:(?:this|that)(?: one)?|it|bad|quite|really),`,
];

/** What is to be done with the picture, or who wants it. */
const REQUESTS = [
  `^(?:(?:please|now|ok|okay|then),? )*${EDIT}(?= ${DEFINITE} )`,
  `^(?:(?:please|now|ok|okay|then),? )*${HANDLE}(?= ${DEFINITE} .*\\b(?:one|version|iteration|image)\\b)`,
  `^(?:(?:the|my|our) )?(?:user|client|customer|he|she) (?:wants|would like|prefers|likes|means|needs|asks|is asking)\\b`,
  `^(?:(?:the|my|our) )?(?:user|client|customer)(?= (?:wanted|liked|asked|meant|is (?:referring|looking))\\b)`,
];
const OPENINGS = [...DENIALS, ...REQUESTS].map(pattern);

/** What is thought of the picture, or what it is wanted for. */
const CLOSINGS = [
  `(?<!\\bthat) ${SEEMS} (?:${DEGREE} ){0,3}${PRAISE}(?: one)?(?: so far)?${CLAUSE_END}`,
  `(?<!\\bque) (?:ficou|est[aá]|t[aá]) (?:(?:muito|bem|a|o) )?${PORTUGUESE_PRAISE}${CLAUSE_END}`,
  ` (?:as|for) (?:(?:a|an|the|my|our) )?(?:new |next )?${USE}(?: image| version)?(?:,? please)?\\W*$`,
  ` (?:${DEGREE} ){0,3}(?:better|best|more|most|a lot)(?<=\\b(?:like|love|prefer)(?:s|r?e?d)? .*)\\W*$`,
].map(pattern);

const POINTS_AT_ONE = pattern(
  `\\b${DEFINITE} \\S|(?<!\\S)[@#]\\w|\\b(?:latest|iteration \\d+|aquel[ae]|[ao] d[ao]s?|vers[aã]o|imagem)\\b`,
);
/** In "the one where the weather is nice" the last words belong to the description. */
const HAS_CLAUSE = pattern(
  `\\b${anyOf('where, which, when, whose, says, said, saying, onde, quando')}\\b`,
);

/** A reference without what is said about it: "upscale the fog one", "the fog one was great". */
export function withoutRemarks(text: string): string {
  const opened = OPENINGS.reduce((so, opening) => so.replace(opening, 'i want '), text);
  const closed = CLOSINGS.reduce((so, closing) => so.replace(closing, ''), opened);
  return POINTS_AT_ONE.test(closed) && !HAS_CLAUSE.test(closed) ? closed : opened;
}
