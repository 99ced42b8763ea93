import { Injectable } from '@nestjs/common';
import { LISTED_NAMES, type NameField } from '../matching/filters.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { SessionCache } from '../sessions/session-cache.js';
import { isIdentifier, type TermRange } from './index/facets.js';
import type { Posting } from './index/prompt-index.js';
import { IndexRebuilder } from './index-rebuilder.service.js';
import type { Name } from './interpret/names-in-query.js';
import { type FacetCount, FacetsRepository } from './storage/facets.repository.js';

const MAX_VALUES = 100_000;

/** Reads the facets. During a rebuild, each read waits only for the passes that write its terms. */
@Injectable()
export class FacetReader {
  private readonly listed = new SessionCache<Name[]>();

  constructor(
    private readonly facets: FacetsRepository,
    private readonly rebuilder: IndexRebuilder,
  ) {}

  async unions(
    sessionKey: number | undefined,
    ranges: Map<string, TermRange[]>,
  ): Promise<Posting[]> {
    await this.ensure(sessionKey, [...ranges.values()].flat(2));
    return this.facets.unions(sessionKey, ranges);
  }

  /** The labels, and the names that are few enough to list, of one session or of the library. */
  names(session: Session | undefined): Promise<Name[]> {
    const read = async (): Promise<Name[]> => {
      await this.ensure(session?.key, []);
      const terms = await this.facets.terms(session?.key, LISTED_NAMES, MAX_VALUES);
      const labels = await this.facets.labels(session?.key);
      return [...terms.map(toName), ...labels.map((value) => ({ field: 'label', value }) as const)];
    };
    return session ? this.listed.get(session, read) : read();
  }

  /** Files are too many to list, so these words are looked for in their names. */
  async fileNames(sessionKey: number | undefined, words: string[]): Promise<Name[]> {
    if (words.length === 0) return [];
    const wanted = words.map((word) => `file ${word}`);
    await this.ensure(sessionKey, wanted);
    return (await this.facets.inUse(sessionKey, wanted)).map(toName);
  }

  /** The values of a facet that are in use, in their order. */
  async values(
    sessionKey: number | undefined,
    facet: string,
    limit = MAX_VALUES,
  ): Promise<string[]> {
    await this.ensure(sessionKey, [facet]);
    return (await this.facets.terms(sessionKey, [facet], limit)).map((term) => toName(term).value);
  }

  async counts(sessionKey: number | undefined, limit: number): Promise<FacetCount[]> {
    await this.ensure(sessionKey, []);
    return this.facets.counts(sessionKey, limit);
  }

  private async ensure(sessionKey: number | undefined, terms: string[]): Promise<void> {
    await this.rebuilder.ensure('facets', sessionKey);
    if (terms.some(isIdentifier)) await this.rebuilder.ensure('identifiers', sessionKey);
  }
}

function toName(term: string): Name {
  const space = term.indexOf(' ');
  return { field: term.slice(0, space) as NameField, value: term.slice(space + 1) };
}
