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

  [`${DESCRIBING} [edit&!done] (?!Determiner|Content)`, 'picture'], // the scarf CHANGE
  ['Before|After Determiner* [edit&!done] (?!open)', 'picture'], // before any CHANGES
  [`${SUBJECT} (?<!Auxiliary&done) [${MAY_BE_VERB}]`, 'verb'], // can we REVIVE; not: I went pastel
  [
    // SHOW me; not: fashion show, used car
    `(?<!Determiner|Possessive|Link|Preposition|Content|Vague&!request|wish Adverb*)
     [(?!gerund|done open) request|wish&open&!unspaced]`,
    'verb',
  ],
  [`${DESCRIBING}|Auxiliary Adverb* [wish&open | (?<=Auxiliary&!be) Medium&request]`, 'verb'], // she WANTS, it would WORK
  ['[request&!gerund|done] ago to&!link Determiner', 'verb'], // hang on GO back to the fog
  [`Verb&wish to&subordinator [${MAY_BE_VERB}]`, 'verb'], // I'd like to ADMIRE
  [
    // DUST off the fog one; ROLL back to the fog
    `${CLAUSE_START} [Content&!gerund|unspaced|label|number]
     (particle|trailingNegation|interjection* determiner|possessive (?!link) .* picture | particle to&!link determiner)`,
    'verb',
  ],
  [`. ${CLAUSE_START} [Content&!unspaced|label (?=pronoun) | ${CHANGE} (?=determiner)]`, 'verb'], // , UPSCALE it and ADD a dragon

  ['(Speaker | (?<!Relative|Picture) be) Adverb* [After&!unspaced|promptly]', 'particle'], // I'm AFTER the fog one
  ['[Before&deadline ((?<!Picture|Content .) | (?!Speaker|Determiner|index))]', 'subordinator'], // I have UNTIL tomorrow
  ['[Before|After&!unspaced] Link|Conjunction|clauseEnd', 'adverb'], // from BEFORE with fog
  // BEFORE lunch, show me the fog one
  [
    `^ Interjection|Punctuation* [Before|After&!unspaced] !Picture|Event{1,6} Verb&request&!done !clauseEnd* ${TELLING}`,
    'subordinator',
  ],
  [`^ !${TELLING}* [Before|After&unspaced]`, 'adverb'],
  [`[unspaced&${CHANGE}]`, 'event'],
  [`Relative|Before|After .* (${NOT_NOUN} | (?=nominal (Link | $))) [${EVENT}]`, 'event'], // where I REMOVE
  [`^ Determiner? Order? [(?=nominal Link | done Determiner) ${EVENT}]`, 'event'], // the REMOVAL of
  [`${DESCRIBING}|Picture Punctuation? [pre] hyphen? open+ $`, 'before'], // the pier, PRE-storm
  [`Relative|Before|After ${SUBJECT} [Verb&done] (?!.* Picture) !clauseEnd* ${TELLING}`, 'event'], // where I GAVE it
  // when I WENT to flux; where I DID away with it
  [
    `Relative|Before|After ${SUBJECT} [Auxiliary] ((?<=done) Particle? to|from | outward) .* ${TELLING}`,
    'event',
  ],
  ['Before|After [Content&gerund|infinitive] Determiner|Preposition|Subordinator', 'event'], // GOING to
  [`[Verb&done&${CHANGE}] (?!.* Picture) .* ${TELLING}`, 'event'], // not: I lost the fog one
  [`${DESCRIBING} Auxiliary* [done&${CHANGE}] (?!open)`, 'event'], // hat REMOVED

  ['[Negation] Adverb* Event&remove', 'auxiliary'], // where I DIDN'T remove
  ['negation Adverb* [Event]', 'auxiliary'], // where I didn't ADD

  [`(?<!${DESCRIBING} Auxiliary|Adverb*) [TrailingNegation&!unspaced]`, 'particle'],
  ['[TrailingNegation&!unspaced] (determiner|possessive | origin|Link $)', 'particle'], // hair OFF her face
  ['Relative Joiner|Link Determiner .* [TrailingNegation&!unspaced] (clauseEnd | $)', 'particle'], // where's it GONE
  ['Relative|Before|After .* [TrailingNegation&!unspaced]', 'event'], // where the hat is GONE
  // "I can't find the fog one" asks for fog. "I don't want the fog" and "where I can't see it" do not.
  ['[Negation] Adverb* speaker|pronoun|auxiliary|interjection&!unspaced', 'auxiliary'],
  [`${NOT_RELATIVE} [Negation] Adverb* request&!medium`, 'auxiliary'],
  [
    `${NOT_RELATIVE} (${SUBJECT} | (?=auxiliary)) [Negation] Adverb* open&!wish|add|colour`,
    'auxiliary',
  ],

  ['Determiner [Medium|Link&!unspaced] picture', 'content'], // that FEATURES one
  [
    // PICTURE frame, BACK alley. In Portuguese what describes comes second: a versão noturna.
    `(^ | Determiner|Link) [Picture|Medium|Particle&english&!number|unspaced]
     Content&!request|label|number|ordinal|done|${CHANGE}`,
    'content',
  ],
  [`Picture Link Determiner|${DESCRIBING}+ [Medium | (?<=Determiner) Particle]`, 'content'], // the one with the SKETCH
  ['article&english [Auxiliary|Pronoun|Interjection|Particle&!punctuation] (?!open)', 'optional'], // the WELL
  ['label [Medium]', 'content'], // tagged DRAFT
  ['(^ open|medium* (?=open|medium* $) | Link | (?=technique link)) [Medium]', 'optional'],

  [`${DESCRIBING} [Content&request] (. | (?<=done))`, 'vague'], // a tree MADE of glass
  [`${DESCRIBING}|Filter Auxiliary|Adverb|hyphen* [Content&done] (?!Content)`, 'vague'], // the stag WANDERED in
  ['[Content&done|request] Preposition|Link', 'vague'], // OBSESSED with
  ['(Adverb | (?=. Preposition|Determiner)) [Content&gerund]', 'vague'], // SITTING on a stool
  ['Pronoun Joiner|Auxiliary|Adverb* [Content]', 'vague'], // she is SAD
  ['Picture|Relative Joiner|Auxiliary|Adverb* [Content&done]', 'vague'], // the one SAMPLED with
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
  // the one that the fog one came FROM; the one I made the fog one FROM; the one the fog BRANCHED OFF
  [
    `(${TELLING} .* done|request|Auxiliary|Picture | Speaker done .* ${TELLING}|Picture | (Picture | ^ what) .* ${TELLING})
     (outward|away&!origin)? [origin | (?<=outward|away) Link&!to] Link? (clauseEnd | $)`,
    'before',
  ],
  // the one I went back TO for the fog; the one I used TO make the fog
  [
    `^ Determiner Picture Relative? Speaker done? Particle? [origin|to&!link|deadline] (subordinator | (?<=done .) request) .* ${TELLING}`,
    'before',
  ],
  // the one FROM which the fog came; the fog one's PARENT
  [`(^ | Picture|Order) [origin | on (?=.* be .* done&!${CHANGE} $)] what .* ${TELLING}`, 'before'],
  [`(${TELLING}|Picture) be&joiner [source] $`, 'before'],
  // the one I added the fog TO; the one the seed trials were run ON
  [
    `(Picture|Content|Order (Relative|Determiner)? | ^ what)
     (Speaker done|Auxiliary&!wish Determiner+ ${DESCRIBING}|Picture|Verb+ | Determiner ${DESCRIBING}|Picture+ be done|request|medium)
     [to&!link|deadline | on] $`,
    'before',
  ],
  // the one made FROM the bridge picture; the CHILD of #5
  [`${MADE} [origin|away] (index | article ${DESCRIBING}+ Picture $)`, 'after'],
  ['[child] Link (index | Determiner (child | .* Picture $))', 'after'],
  // the LOT just after the fog
  [
    `^ Determiner [Content|Verb&!number|label] (Determiner|Relative|Speaker{0,2} done|Adverb+ Before|After | Before|After&gerund|promptly)
     Determiner !Speaker|Event|Auxiliary+ $`,
    'vague',
  ],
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
