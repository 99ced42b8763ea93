import { RATINGS } from '../../generators/provenance.js';
import { IN_NAMESPACE } from '../../platform/namespaces/namespace.js';
import type { Condition } from '../corpus/conditions.js';
import type { IterationKey, Wanted } from '../corpus/corpus.js';
import { nameText, settingTerm } from '../corpus/settings.js';
import { queryOf, quoted } from './terms.js';

export interface RowSearch {
  /** Left out for the whole library. */
  sessionKey?: number;
  before?: IterationKey;
  wanted: Wanted;
  conditions: Condition[];
  /** Tests every row of the namespace, instead of asking an index that has the others' too. */
  readsAll?: boolean;
}

/** Past this many alternatives, a `tsquery` is slower than reading the rows that it would spare. */
const MAX_TERMS = 500;

/**
 * Ratings and notes are not copied into the index, so that changing one costs it nothing. They are
 * found by `iterations_judged_idx`, which has this test, or by `iterations_noted_idx`.
 */
const judged = (test: string): string => `EXISTS (
  SELECT FROM iterations i WHERE i.session_key = r.session_key AND i.index = r.index
    AND (i.rating <> 0 OR i.note IS NOT NULL) AND ${test}
)`;

/**
 * A regular expression for the notes that may have one of some stems. A stem can differ from its word
 * in its last two letters, and what is not plain ASCII is folded first, so such a note always fits.
 */
function mayHave(stems: readonly string[]): string {
  const starts = stems.map((stem) => /^[a-z\d]*/.exec(stem.slice(0, -2) || stem.slice(0, 1))?.[0]);
  return `${starts.join('|')}|[^ -~]`;
}

/** A search as SQL conditions on `search_rows r`, with the values of their parameters. */
export class SearchSql {
  readonly values: unknown[] = [];
  /** False where it asks for no words, and so the edits need no second look. */
  readonly hasWords: boolean;
  /** With words it is only those, as a row that fails the filters may have an edit that meets them. */
  readonly test: string;
  readonly chainQuery: string;
  private readonly filters: string;
  readonly isOlder: string;

  constructor({ sessionKey, before, wanted, conditions }: RowSearch) {
    const query = queryOf(wanted, 'row');
    this.hasWords = query !== true;
    this.chainQuery = String(queryOf(wanted, 'chain'));
    const words = typeof query === 'string' ? this.hasTerms(query) : String(query);
    this.filters = this.all(conditions);
    this.test = this.hasWords ? words : this.filters;
    this.isOlder = before ? this.isBefore(before, sessionKey) : 'true';
  }

  /** The columns of a `Found`, for a row that has passed `test`. */
  found(): string {
    const tests = this.hasWords
      ? `${this.filters}, ${this.hasTerms(this.chainQuery)}`
      : 'true, true';
    return `json_build_array(r.session_key, r.index, ${tests})`;
  }

  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  /** The planner judges a pair by its first half, and so takes one session's older rows for none. */
  private isBefore({ sessionKey, index }: IterationKey, within?: number): string {
    if (sessionKey === within) return `r.index < ${this.bind(index)}::bigint`;
    return `(r.session_key, r.index) < (${this.bind(sessionKey)}::bigint, ${this.bind(index)}::bigint)`;
  }

  private hasTerms(query: string): string {
    return `r.terms @@ ${this.bind(query)}::tsquery`;
  }

  private all(conditions: Condition[]): string {
    return conditions.map((condition) => this.filter(condition)).join(' AND ') || 'true';
  }

  private filter(condition: Condition): string {
    // These only narrow, so what fails them cannot be told here.
    if (condition.negated && (condition.kind === 'note' || condition.kind === 'any')) return 'true';
    if (condition.kind === 'setting' && condition.terms.size > MAX_TERMS) return 'true';
    return condition.negated ? `(${this.has(condition)}) IS NOT TRUE` : this.has(condition);
  }

  private has(condition: Condition): string {
    switch (condition.kind) {
      case 'setting':
        return condition.terms.size > 0
          ? this.hasTerms([...condition.terms].map(quoted).join(' | '))
          : 'false';
      case 'any':
        return `(${condition.groups.map((group) => this.all(group)).join(' OR ')})`;
      case 'note':
        return judged(`i.note ~* ${this.bind(mayHave(condition.stems))}`);
      case 'rating': {
        const isUnrated = condition.ratings.includes(0);
        const listed = RATINGS.filter((rating) => condition.ratings.includes(rating) !== isUnrated);
        return `${isUnrated ? 'NOT' : ''} ${judged(`i.rating = ANY(${this.bind(listed)}::int[])`)}`;
      }
      case 'negative': {
        const terms = condition.stems.map((stem) => settingTerm('negative', nameText(stem)));
        return terms.length > 0 ? this.hasTerms(terms.map(quoted).join(' & ')) : 'true';
      }
      case 'file': {
        const starts = condition.parts.map((part) => settingTerm('file', nameText(part)));
        return starts.length > 0
          ? this.hasTerms(starts.map((start) => `${quoted(start)}:*`).join(' & '))
          : 'true';
      }
      case 'label':
        return `(r.session_key, r.index) IN (
          SELECT session_key, iteration_index FROM labels
          WHERE ${IN_NAMESPACE} AND ${condition.labels.length > 0 ? `name = ANY(${this.bind(condition.labels)})` : 'true'}
        )`;
      case 'seed':
        return `r.seed ${condition.comparison} ${this.bind(condition.value)}`;
      case 'time':
        return `r.timestamp >= ${this.bind(condition.from ?? '-infinity')}
          AND r.timestamp < ${this.bind(condition.to ?? 'infinity')}`;
    }
  }
}
