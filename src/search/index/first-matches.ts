import type { Pattern } from '../../matching/pattern.js';
import { scoreWholePassages } from '../../matching/score.js';
import { groupBy } from '../../common/group-by.js';
import { termsOfCondition } from './bounds.js';
import { bestFirst, type Rank } from './candidates.js';
import { holdsRun } from './pattern-bounds.js';
import { iterationId, searchTextOf, type IndexedPrompt, type PromptIndex } from './prompt-index.js';
import type { Match } from './ranking.js';

export interface FirstMatches<Row> {
  /** The best first. */
  matches: Match<Row>[];
  /** Where the search stopped, unless it found all. */
  end?: Rank;
}

/** The first prompts that have a passage as whole words, with a query for each. Most references end here. */
export async function firstMatches<Row extends IndexedPrompt>(
  newestWithTerms: NonNullable<PromptIndex<Row>['newestWithTerms']>,
  pattern: Pattern,
  limit: number,
): Promise<FirstMatches<Row>> {
  const rows = new Map<string, Row>();
  const ends: Rank[] = [];
  const exhausted: string[] = [];
  for (const { tokens, weight } of pattern.passages.toSorted(
    (one, other) => one.tokens.length - other.tokens.length,
  )) {
    // Whatever has "the one with fog" has "fog", and so may be in hand already.
    const text = ` ${tokens.join(' ')} `;
    if (exhausted.some((part) => text.includes(part))) continue;
    const holders = await newestWithTerms(termsOfCondition(holdsRun(tokens)), limit);
    for (const row of holders.rows) rows.set(iterationId(row), row);
    if (holders.last) ends.push({ ...holders.last, score: weight });
    else exhausted.push(text);
  }
  const [end] = ends.sort(bestFirst);
  const matches = [...groupBy([...rows.values()], searchTextOf)].flatMap(([text, copies]) => {
    const score = scoreWholePassages(pattern, text);
    return score > 0 ? copies.map((row) => ({ ...row, score })) : [];
  });
  return {
    matches: matches.filter((match) => !end || bestFirst(match, end) <= 0).sort(bestFirst),
    end,
  };
}
