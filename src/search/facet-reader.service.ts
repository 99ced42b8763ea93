import { Injectable } from '@nestjs/common';
import { isIdentifier, type TermRange } from './index/facets.js';
import type { Posting } from './index/prompt-index.js';
import { IndexRebuilder } from './index-rebuilder.service.js';
import { type FacetCount, FacetsRepository } from './storage/facets.repository.js';

/** Reads the facets. During a rebuild, each read waits only for the passes that write its terms. */
@Injectable()
export class FacetReader {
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

  async terms(
    sessionKey: number | undefined,
    facets: readonly string[],
    wanted: string[],
    limit: number,
  ): Promise<string[]> {
    await this.ensure(sessionKey, [...facets, ...wanted]);
    return this.facets.terms(sessionKey, facets, wanted, limit);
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
