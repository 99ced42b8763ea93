// The part that each word plays in its sentence. Filler is recognised by its place, not by a list of words.
import { applyRules, compileRules, DESCRIBING, TELLING } from './word-pattern.js';
import type { Role, Word } from './word.js';

const SUBJECT = 'Speaker Joiner|Auxiliary|Adverb|Negation|Order*';
const CLAUSE_START = '(^ | Punctuation|Interjection|Conjunction|Subordinator) Adverb*';
const MAY_BE_VERB = 'open|medium|picture|wish&!label|number|ordinal|oldest|newest|unspaced';
const CHANGE = 'add|remove|change|replace';
const EVENT = `open&${CHANGE}`;
const NOT_NOUN = '(?<!Determiner|Possessive Adverb*)';
const NOT_RELATIVE = '(?<!Relative !clauseEnd* | Picture|Content Speaker?)';
/** What comes before "from" in "the one that was made from", and before "based on". */
const MADE = '^ Determiner Picture Relative? Speaker|Auxiliary? done? ((?<=done) | (?=done))';
const FUNCTION_WORD = '!open|unspaced|joiner|punctuation|Filter|Order';
const WHEN = 'Relative|Before|After';
const RELATION = 'Before|After&!unspaced';

/** Rules that give one role. */
const giving = (role: Role, ...sources: string[]): [string, Role][] =>
  sources.map((source) => [source, role]);

/** Each rule sees what those above it decided, and may overrule them. */
const RULES = compileRules<Role>([
  // the one THAT
  [
    '(Picture|Medium | Content (?=. (done Determiner | negation))) [Determiner&relative]',
    'relative',
  ],
  ['any !clauseEnd* [but] Determiner? Order|index', 'negation'], // any fox BUT the last
  ['Before|After Determiner [Medium&!request|step] $', 'content'], // before the DRAFT
  ['Speaker Joiner|Adverb* [Link] Adverb* done', 'auxiliary'], // I HAVE made
  ['Order Picture? to&!link|deadline [Content|Link]', 'verb'], // the first to RECEIVE
  ['^ !quote* quote [!quote|Filter|Order|punctuation+] quote', 'content'], // says "NO WAY"
  [`open|picture hyphen&joiner [${FUNCTION_WORD}]`, 'content'], // close-UP
  [`[${FUNCTION_WORD}] hyphen&joiner open`, 'content'], // BACK-lit
  [`(${DESCRIBING} | Before|After Determiner*) [edit&!done] (?!Determiner|Content)`, 'picture'], // the scarf CHANGE
  ...giving(
    'verb',
    `${SUBJECT} (?<!Auxiliary&done) [${MAY_BE_VERB}]`, // can we REVIVE; not: I went pastel
    // SHOW me; not: fashion show, used car
    `(?<!Determiner|Possessive|Link|Preposition|Content|Vague&!request|wish Adverb*)
     [(?!gerund|done open) request|wish&open&!unspaced]`,
    `${DESCRIBING}|Auxiliary Adverb* [wish&open | (?<=Auxiliary&!be) Medium&request]`, // she WANTS, it would WORK
    '[request&!gerund|done] ago to&!link Determiner', // hang on GO back to the fog
    `Verb&wish to&subordinator [${MAY_BE_VERB}]`, // I'd like to ADMIRE
    // DUST off the fog one; ROLL back to the fog
    `${CLAUSE_START} [Content&!gerund|unspaced|label|number]
     (particle|trailingNegation|interjection* determiner|possessive (?!link) .* picture | particle to&!link determiner)`,
    `. ${CLAUSE_START} [Content&!unspaced|label (?=pronoun) | ${CHANGE} (?=determiner)]`, // , UPSCALE it and ADD a dragon
  ),

  ['(Speaker | (?<!Relative|Picture) be) Adverb* [After&!unspaced|promptly]', 'particle'], // I'm AFTER the fog one
  ['[Before&deadline ((?<!Picture|Content .) | (?!Speaker|Determiner|index))]', 'subordinator'], // I have UNTIL tomorrow
  [`[${RELATION}] Link|Conjunction|clauseEnd`, 'adverb'], // from BEFORE with fog
  // BEFORE lunch, show me the fog one
  [
    `^ Interjection|Punctuation* [${RELATION}] !Picture|Event{1,6} Verb&request&!done !clauseEnd* ${TELLING}`,
    'subordinator',
  ],
  [`^ !${TELLING}* [Before|After&unspaced]`, 'adverb'],
  [`${DESCRIBING}|Picture Punctuation? [pre] hyphen? open+ $`, 'before'], // the pier, PRE-storm
  ...giving(
    'event',
    `[unspaced&${CHANGE}]`,
    `${WHEN} .* (${NOT_NOUN} | (?=nominal (Link | $))) [${EVENT}]`, // where I REMOVE
    `^ Determiner? Order? [(?=nominal Link | done Determiner) ${EVENT}]`, // the REMOVAL of
    `${WHEN} ${SUBJECT} [Verb&done] (?!.* Picture) !clauseEnd* ${TELLING}`, // where I GAVE it
    // when I WENT to flux; where I DID away with it
    `${WHEN} ${SUBJECT} [Auxiliary] ((?<=done) Particle? to|from | outward) .* ${TELLING}`,
    `[Verb&done&${CHANGE}] (?!.* Picture) .* ${TELLING}`, // not: I lost the fog one
    `${DESCRIBING} Auxiliary* [done&${CHANGE}] (?!open)`, // hat REMOVED
  ),

  ...giving(
    'particle',
    `(?<!${DESCRIBING} Auxiliary|Adverb*) [TrailingNegation&!unspaced]`,
    '[TrailingNegation&!unspaced] (determiner|possessive | origin|Link $)', // hair OFF her face
    'Relative Joiner|Link Determiner .* [TrailingNegation&!unspaced] (clauseEnd | $)', // where's it GONE
  ),
  // "I can't find the fog one" asks for fog. "I don't want the fog" and "where I can't see it" do not.
  ...giving(
    'auxiliary',
    '[Negation] Adverb* Event&remove', // where I DIDN'T remove
    'negation Adverb* [Event]', // where I didn't ADD
    '[Negation] Adverb* speaker|pronoun|auxiliary|interjection&!unspaced',
    `${NOT_RELATIVE} [Negation] Adverb* request&!medium`,
    `${NOT_RELATIVE} (${SUBJECT} | (?=auxiliary)) [Negation] Adverb* open&!wish|add|colour`,
  ),
  [`${WHEN} .* [TrailingNegation&!unspaced]`, 'event'], // where the hat is GONE

  ...giving(
    'content',
    'Determiner [Medium|Link&!unspaced] picture', // that FEATURES one
    // PICTURE frame, BACK alley. In Portuguese what describes comes second: a versão noturna.
    `(^ | Determiner|Link) [Picture|Medium|Particle&english&!number|unspaced]
     Content&!request|label|number|ordinal|done|${CHANGE}`,
    `Picture Link Determiner|${DESCRIBING}+ [Medium | (?<=Determiner) Particle]`, // the one with the SKETCH
    'label [Medium]', // tagged DRAFT
  ),
  ['article&english [Auxiliary|Pronoun|Interjection|Particle&!punctuation] (?!open)', 'optional'], // the WELL
  ['(^ open|medium* (?=open|medium* $) | Link | (?=technique link)) [Medium]', 'optional'],
  ...giving(
    'vague',
    `${DESCRIBING} [Content&request] (. | (?<=done))`, // a tree MADE of glass
    `${DESCRIBING}|Filter Auxiliary|Adverb|hyphen* [Content&done] (?!Content)`, // the stag WANDERED in
    '[Content&done|request] Preposition|Link', // OBSESSED with
    '(Adverb | (?=. Preposition|Determiner)) [Content&gerund]', // SITTING on a stool
    'Pronoun Joiner|Auxiliary|Adverb* [Content]', // she is SAD
    'Picture|Relative Joiner|Auxiliary|Adverb* [Content&done]', // the one SAMPLED with
  ),
  ['colour [Vague]', 'content'], // white BACKGROUND
  ['(Filter|Order | (?=. Filter|Order)) [Content&format|weight|pixels|amount]', 'optional'], // 1:1 FORMAT
  ['[next] Picture|Medium .* After', 'adverb'], // the NEXT one after
  ['Preposition Determiner Order [Content] (clauseEnd | $)', 'optional'], // in its original COLOURS
  ['Link|Preposition Determiner|Possessive+ [Vague? session] (?!open)', 'adverb'], // of the WHOLE SESSION

  // the one that the fog DERIVES from, or GREW OUT of
  [
    `(Picture|Content|Order Relative? | ^ what) Determiner+ ${DESCRIBING}|Joiner+ Picture|Medium?
     [Content|Vague] (outward|away? origin | outward|away Link&!to) $`,
    'auxiliary',
  ],
  ...giving(
    'before',
    // the one that the fog one came FROM; the one I made the fog one FROM; the one the fog BRANCHED OFF
    `(${TELLING} .* done|request|Auxiliary|Picture | Speaker done .* ${TELLING}|Picture | (Picture | ^ what) .* ${TELLING})
     (outward|away&!origin)? [origin | (?<=outward|away) Link&!to] Link? (clauseEnd | $)`,
    // the one I went back TO for the fog; the one I used TO make the fog
    `^ Determiner Picture Relative? Speaker done? Particle? [origin|to&!link|deadline] (subordinator | (?<=done .) request) .* ${TELLING}`,
    `(^ | Picture|Order) [origin | on (?=.* be .* done&!${CHANGE} $)] what .* ${TELLING}`, // the one FROM which the fog came
    `(${TELLING}|Picture) be&joiner [source] $`, // the fog one's PARENT
    // the one I added the fog TO; the one the seed trials were run ON
    `(Picture|Content|Order (Relative|Determiner)? | ^ what)
     (Speaker done|Auxiliary&!wish Determiner+ ${DESCRIBING}|Picture|Verb+ | Determiner ${DESCRIBING}|Picture+ be done|request|medium)
     [to&!link|deadline | on] $`,
  ),
  // the one made FROM the bridge picture; the CHILD of #5
  [`${MADE} [origin|away] (index | article ${DESCRIBING}+ Picture $)`, 'after'],
  ['[child] Link (index | Determiner (child | .* Picture $))', 'after'],
  // the LOT just after the fog
  [
    `^ Determiner [Content|Verb&!number|label] (Determiner|Relative|Speaker{0,2} done|Adverb+ Before|After | Before|After&gerund|promptly)
     Determiner !Speaker|Event|Auxiliary+ $`,
    'vague',
  ],
  [`Before|After ${SUBJECT} [Verb&done&!request|making|wish] Pronoun? $`, 'vague'], // before I UPSCALED it
  ['[done|request] Before&origin', 'auxiliary'],
  ['time Joiner [batch]', 'adverb'], // today's ROUND
  ['((?=. picture) | Picture .*) [Vague&praise]', 'optional'], // that one was GREAT
  [`[${DESCRIBING}] (wish&open . | auxiliary wish|request)`, 'optional'], // the CLIENT wants
]);

export function assignRoles(words: Word[]): void {
  if (words.length > 1) {
    applyRules(RULES, words, (run, role) => {
      for (const word of run) word.role = role;
    });
  } else if (words[0] && !words[0].parts) {
    // A lone word is all that there is to go on.
    words[0].role = 'content';
  }
}
