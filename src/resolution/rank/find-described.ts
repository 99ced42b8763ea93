import type { Session } from '../../sessions/entities/session.entity.js';
import type { Tree } from '../../sessions/tree/tree.js';
import type { Entry } from '../corpus/corpus.js';
import { toMatchInfo } from '../dto/match-info.dto.js';
import type { ResolutionDto } from '../dto/resolution.dto.js';
import type { Clock } from '../parse/periods.js';
import type { Query } from '../parse/query.js';
import { is } from '../parse/word.js';
import { WordPattern } from '../parse/word-pattern.js';
import { type Attempt, attemptsAt } from '../plan/attempts.js';
import { explainInterpretation } from '../plan/explain.js';
import type { Interpretation } from '../plan/interpret.js';
import { alternative, resolved } from '../resolution.presenter.js';
import { hasWords } from '../text/pattern.js';
import { belongsElsewhere, clausesOf, nearMisses } from '../text/score.js';
import { BEST_LOOSE_SCORE, roundScore, WEAK_SCORE, WEIGHT } from '../text/weights.js';
import { rankByHistory } from './rank-history.js';
import { MAX_ALTERNATIVES, rank, type Ranked } from './rank.js';
import { holds, type Scope, scoreOf, take } from './scope.js';

const COLOURED = new WordPattern('Content&colour Content&!colour+');
const COAT = /\b(?:hair|fur|skin|feathers|plumage|scales)$/;

/** A parsed reference, and when it was said. */
export interface ParsedReference {
  query: Query;
  clock: Clock;
  exclude?: number;
  /** The first and the last index that it may mean. */
  within?: { from?: number; to?: number };
}

export function isLeftOut({ exclude, within }: ParsedReference, { index }: Entry): boolean {
  return index === exclude || index < (within?.from ?? 0) || index > (within?.to ?? Infinity);
}

/** A session as it was read. Only a reference by history asks for its tree. */
export interface ReadSession {
  session: Session;
  all: Scope;
  tree: () => Promise<Tree>;
}

export interface Described {
  resolution: ResolutionDto;
  best: Entry;
  /** Whether it is a guess, and not merely one of several that fit. */
  isDoubtful: boolean;
}

/** The iteration that a reference describes, by the first of its interpretations that has a match. */
export async function findDescribed(
  said: ParsedReference,
  { session, all, tree }: ReadSession,
  { onlyLiteral = false } = {},
): Promise<Described | undefined> {
  const { query } = said;
  const ranked = async (attempt: Attempt): Promise<Ranked[]> => {
    const { history, tentative } = attempt.interpretation;
    if (!history) return tentative && (await fitsMost(attempt, session)) ? [] : rank(attempt);
    const found = await rankByHistory(attempt, history, { session, all, tree: await tree() });
    return found.filter((entry) => !isLeftOut(said, entry));
  };
  const attempts = attemptsAt(
    query,
    all.without((entry) => isLeftOut(said, entry)),
  );
  for await (const attempt of attempts) {
    const [best, ...ties] = await ranked(attempt);
    if (!best && onlyLiteral) return undefined;
    if (!best) continue;
    const found = present(attempt, best, ties, said);
    if (!attempt.literal || !readsAsFilter(query)) return found;
    // "The square one" may be a prompt's square, or the picture's shape.
    for await (const other of attempts) {
      if (other.interpretation.filters.length > 0)
        return { ...found, resolution: withRival(found.resolution, await ranked(other)) };
    }
    return found;
  }
  return undefined;
}

async function fitsMost({ interpretation, scope }: Attempt, session: Session): Promise<boolean> {
  const most = Math.floor(session.iterationCount / 2) + 1;
  return (await take(scope.byAge(interpretation.pattern, 'newest'), most)).length === most;
}

function readsAsFilter({ phrases, passages }: Query): boolean {
  return passages.length > 1 && phrases.length === 1 && phrases[0]?.prefersPrompt === true;
}

/** A picture with a red hat and a scarf has the words of "the red scarf", but hardly the thing. */
function hasStrayColour({ words }: Query, { description }: Entry): boolean {
  return COLOURED.findAll(words).some(([colour, ...thing]) => {
    const noun = thing.at(-1);
    if (!colour || !noun || !belongsElsewhere(colour, noun, description.text)) return false;
    // "A woman, blonde hair" is the blonde woman.
    const [subject = '', ...traits] = clausesOf(description.text.tokens.join(' '));
    const coats = traits.filter((trait) => COAT.test(trait) && trait.includes(colour.text));
    return coats.length === 0 || !subject.includes(noun.text);
  });
}

function withRival(resolution: ResolutionDto, [rival]: Ranked[]): ResolutionDto {
  if (!rival || rival.index === resolution.resolvedIndex) return resolution;
  const others = resolution.alternatives.filter(({ index }) => index !== rival.index);
  const alternatives = [alternative(rival, WEAK_SCORE), ...others].slice(0, MAX_ALTERNATIVES);
  return { ...resolution, ambiguous: true, alternatives };
}

function present(
  { interpretation, literal }: Attempt,
  best: Ranked,
  ties: Ranked[],
  { query, clock }: ParsedReference,
): Described {
  // The "more" of "where I made it more dramatic" is no comparison if the prompt has it.
  const matched = query.unapplied.filter((word) => is(word, 'contrast') && holds(best, word));
  const passedOver = interpretation.passedOver.filter((own) =>
    matched.every(({ text }) => text !== own),
  );
  const isGuess =
    hasStrayColour(query, best) ||
    passedOver.length > 0 ||
    interpretation.isGuess ||
    best.isGuess === true;
  const byWords =
    hasWords(interpretation.pattern) ||
    hasWords(interpretation.history?.anchor.pattern ?? interpretation.pattern);
  const shownScore = ({ score }: Ranked): number =>
    byWords ? roundScore(score * (isGuess ? WEIGHT.longShot : 1)) : 1;
  const inexact =
    best.score > BEST_LOOSE_SCORE
      ? []
      : (best.inexact ?? nearMisses(interpretation.pattern, best.description.text));
  const understood = explainInterpretation(
    literal ? asMatched(interpretation, best) : { ...interpretation, passedOver },
    inexact,
    clock,
  );
  const alternatives = ties.map((tie) => alternative(tie, shownScore(tie)));
  const resolution = resolved(byWords ? 'substring' : 'keyword', best, understood, alternatives);
  if (byWords) resolution.iteration.matchInfo = toMatchInfo(shownScore(best));
  const isDoubtful = isGuess || shownScore(best) < WEAK_SCORE || inexact.some(({ sure }) => !sure);
  resolution.ambiguous ||= isDoubtful;
  return { resolution, best, isDoubtful };
}

/** A literal interpretation with only the passage that the prompt has. */
function asMatched(interpretation: Interpretation, best: Ranked): Interpretation {
  const { pattern } = interpretation;
  const passages = pattern.passages.filter(
    (passage) => scoreOf({ ...pattern, passages: [passage] }, best) === best.score,
  );
  return { ...interpretation, pattern: { ...pattern, passages } };
}
