import { describe } from './description.js';
import { isGrammar, roleOf } from './filler.js';

/** A reference to the neighbour of another: "the one before the dragon". */
export interface Relation {
  /** The other reference. */
  anchor: string;
  /** How far from it; back if negative. */
  steps: number;
  /** Which to go from, where several prompts match the anchor. */
  from: 'oldest' | 'newest';
  /** The words that a prompt may hold just as they are: "after the rain". */
  phrase: string;
  /** Whether nothing says that it speaks of an iteration, as in a bare "after dark". */
  doubtful: boolean;
}

const COUNTS = ['two|dois|duas', 'three|tres', 'four', 'five'].map(
  (words) => new RegExp(`^(?:${words})$`),
);
const BACK = /^(?:before|prior|preced|antes|anterior)|[前上]/;
const SPACED =
  /^(?<lead>.*?)(?:\b(?<count>\d{1,6}|two|three|four|five|dois|duas|tres) (?:steps? |iterations? |versions? )?)?(?:\b(?:right|just|immediately|directly|logo) )?\b(?<word>before|after|prior to|preceding|following|(?:antes|depois) d[eoa]s?|anterior ao?) (?<anchor>.+)$/u;
const UNSPACED =
  /^(?<anchor>.+?)(?<word>之[前后後]|的?(?<!最)[前后後上下]一[张張个個版]|の(?:一つ|ひとつ|1つ)?[前次後](?=の|$))(?<lead>.*)$/u;
const NO_RELATION =
  /\b(?:named|called|look|looks|looking|takes?|go|going|(?:i|we)(?:'?m|'re| am| are| was| were)) $/;
const COMES = /\b(?:came|comes|vem|veio) $/;
/** "Before I added fog" speaks of a moment between two iterations. */
const EVENT =
  /^(?:(?:i|we|you|eu) )?(?:(?<enters>added|adding|put in|introduced|adicionar|colocar)|removed|removing|took out|dropped|tirar|remover) (?<thing>.+)$/;

/** `text` is folded. */
export function relationIn(text: string): Relation | undefined {
  const spaced = SPACED.exec(text);
  const { lead = '', count, word, anchor } = (spaced ?? UNSPACED.exec(text))?.groups ?? {};
  if (!word || !anchor || !isOnlyTalk(lead.replace(COMES, '')) || !namesSomething(anchor)) {
    return undefined;
  }
  const isBack = BACK.test(word);
  const phrase = spaced ? `${word} ${anchor}` : anchor + word;
  const event = EVENT.exec(anchor)?.groups;
  if (event?.thing) {
    const [from, after] = event.enters ? (['oldest', 0] as const) : (['newest', 1] as const);
    return {
      anchor: event.thing,
      steps: isBack ? after - 1 : after,
      from,
      phrase,
      doubtful: false,
    };
  }
  const distance = count ? Number(count) || COUNTS.findIndex((words) => words.test(count)) + 2 : 1;
  return {
    anchor,
    steps: isBack ? -distance : distance,
    from: isBack ? 'oldest' : 'newest',
    phrase,
    doubtful: spaced !== null && lead === '' && !count,
  };
}

/** Not so in "the calm before the storm" or "the one with the morning after". */
function isOnlyTalk(lead: string): boolean {
  const { core, ofContent } = describe(lead);
  const isFiller = core.every(({ text }) => roleOf(text) && !roleOf(text)?.endsWith('negation'));
  return isFiller && !ofContent && !NO_RELATION.test(lead);
}

/** Not so in "the one from before with fog" or "the one before that". */
function namesSomething(anchor: string): boolean {
  const first = anchor.split(' ').find((word) => roleOf(word) !== 'article');
  if (first === undefined || first === 'and' || roleOf(first) === 'link') return false;
  return describe(anchor).core.some(({ text }) => !isGrammar(roleOf(text)));
}
