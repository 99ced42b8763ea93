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
/** Verbs that are not likely to begin a prompt. */
const EDIT = anyOf(`
  upscale, remix, re-?run, redo, regenerate, re-?roll, re-?render, recreate, rework, retry, refine,
  tweak, edit, modify, vary, inpaint, outpaint, enhance, improve, animate, crop, resize, download,
  export, duplicate, inspect, preview, finali[sz]e, iterate on, branch (?:off|from), start from`);
/** Verbs that may, as in "save the whales". */
const HANDLE = anyOf(`
  save, keep, share, copy, print, fix, label, tag, delete, erase, fork, extend, repeat, polish, review,
  describe, build on, work on, stick with`);

const CLAUSE_START = '(?<=^|[,.;] |\\b(?:but|mas) )';
/** "I can't find the rain in it" does speak of the picture. */
const NOT_IN_IT = '(?!.* in (?:it|th(?:at|is) one))';
const NOT = " ?n(?:['’]?t|ot)";

/** Negations of the talk, not of the description: "I can't find the fog one" asks for fog. */
const DENIALS = [
  `${CLAUSE_START}(?:(?:i|we) )?(?:do|did|ca|can|could|have|would)${NOT} (?:quite |seem to )?(?:remember|recall|know|find|locate)\\b${NOT_IN_IT}`,
  `^(?:i|we) (?:do|ca|can|have|would)${NOT} (?:seen?|mind)(?= ${DEFINITE} )${NOT_IN_IT}`,
  `${CLAUSE_START}(?:i(?:['’]?m| am) )?not (?:so |quite )?sure\\b`,
  `${CLAUSE_START}(?:eu )?n[aã]o (?:me )?(?:lembro|sei|acho|achei|encontro|encontrei)\\b`,
  `^(?:why )?(?:do|did|have|is|was|ca|could|would|wo)n['’]?t (?:you|we|i|it|that|there)\\b|^why not\\b`,
  `^(?:(?:no|nope|wait|yeah|oh|ok|okay|um+|uh|hm+|actually|sorry|well),? )+(?=(?:the|that|i|we|go|show|give|use)\\b)|^not (?:that|this) one (?=the\\b)`,
  `^(?:i do${NOT} (?:like|want)|not) (?:(?:this|that)(?: one)?|it|bad|quite|really),`,
];

/** What is to be done with the picture, or who wants it. */
const REQUESTS = [
  '^(?:how about|any chance(?: you)?|go ahead and|d[aá] pra)\\b',
  `^(?:(?:please|now|ok|okay|then),? )*${EDIT}(?= ${DEFINITE} )`,
  `^(?:(?:please|now|ok|okay|then),? )*${HANDLE}(?= ${DEFINITE} .*\\b(?:one|version|iteration)\\b)`,
  `^(?:(?:the|my|our) )?(?:user|client|customer|he|she) (?:wants|would like|prefers|likes|means|needs|asks|is asking)\\b`,
  `^(?:(?:the|my|our) )?(?:user|client|customer)(?= (?:wanted|liked|asked|meant|is (?:referring|looking))\\b)`,
];
const OPENINGS = [...DENIALS, ...REQUESTS].map(pattern);

/** What is thought of the picture, or what it is wanted for. */
const CLOSINGS = [
  `(?<!\\bthat) ${SEEMS} (?:${DEGREE} ){0,3}${PRAISE}(?: one)?(?: so far)?${CLAUSE_END}`,
  `(?<!\\bque) (?:ficou|est[aá]|t[aá]) (?:(?:muito|bem|a|o) )?${PORTUGUESE_PRAISE}${CLAUSE_END}`,
  ` (?:as|for) (?:(?:a|an|the|my|our) )?(?:new |next )?${USE}(?: image| version)?(?:,? please)?\\W*$`,
  ` como (?:base|refer[eê]ncia|ponto de partida)${CLAUSE_END}`,
  ` (?:${DEGREE} ){0,3}(?:better|best|more|most|a lot)(?<=\\b(?:like|love|prefer)(?:s|r?e?d)? .*)\\W*$`,
].map(pattern);

/** Once the picture has been named, what follows cannot be part of its description. */
const IS_CLOSED = pattern(
  '(?:\\b(?:one|version|iteration|image|latest)|\\biteration \\d+|(?<!\\S)[@#]\\S+)\\W*$',
);
const POINTS_AT_ONE = pattern(
  `\\b(?:${DEFINITE} \\S|(?:aquel[ae]|[ao] d[ao]s?|vers[aã]o|imagem)\\b)`,
);
/** In "the one where the weather is nice" the last words belong to the description. */
const HAS_CLAUSE = pattern(
  `\\b${anyOf('where, which, when, whose, says, said, saying, onde, quando')}\\b`,
);

/** A reference without what is surely said about it: "upscale the fog", "the fog one was great". */
export function withoutRemarks(text: string): string {
  const opened = OPENINGS.reduce((so, opening) => so.replace(opening, 'i want '), text);
  const closed = withoutClosing(opened);
  return IS_CLOSED.test(closed) ? closed : opened;
}

/** Also without a closing that may describe: "the fog was great", but "the woman looks right". */
export function withoutLikelyRemarks(text: string): string {
  const sure = withoutRemarks(text);
  const closed = withoutClosing(sure);
  return POINTS_AT_ONE.test(closed) ? closed : sure;
}

function withoutClosing(text: string): string {
  const closed = CLOSINGS.reduce((so, closing) => so.replace(closing, ''), text);
  return HAS_CLAUSE.test(closed) ? text : closed;
}
