import { Injectable } from '@nestjs/common';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import type { Session } from '../sessions/entities/session.entity.js';
import { AncestryService } from '../sessions/tree/ancestry.service.js';
import { CorpusService } from './corpus/corpus.service.js';
import { byMeaning } from './dto/match-info.dto.js';
import type { ResolutionDto } from './dto/resolution.dto.js';
import { explainMeaning, MeaningService, type Meant } from './meaning/meaning.service.js';
import type { Near } from './meaning/nearest.js';
import { parseReference } from './parse/parse-query.js';
import { asNote } from './plan/notes.js';
import { settingsIn } from './plan/vocabulary.js';
import {
  findDescribed,
  isLeftOut,
  type ParsedReference,
  type ReadSession,
} from './rank/find-described.js';
import { MAX_ALTERNATIVES } from './rank/rank.js';
import { Scope } from './rank/scope.js';
import { suggest } from './rank/suggestions.js';
import { noMatch } from './resolution-errors.js';
import { alternative } from './resolution.presenter.js';

/** Another meaning is offered only if it is this near, and has this share of the nearest's score. */
const RIVAL = { least: 0.1, share: 0.5 };

/** Answers a description by the words of the prompts, else by those of the notes, else by meaning. */
@Injectable()
export class DescribeService {
  constructor(
    private readonly corpora: CorpusService,
    private readonly ancestry: AncestryService,
    private readonly meaning: MeaningService,
  ) {}

  async resolve(session: Session, parsed: ParsedReference): Promise<ResolutionDto> {
    const read = await this.read(session);
    const settings = await settingsIn(parsed.query, read.all.corpus);
    const query =
      settings.length > 0
        ? parseReference(parsed.query.text, parsed.clock, settings)
        : parsed.query;
    const said = { ...parsed, query };
    const byWords = await findDescribed(said, read);
    if (byWords && !byWords.isDoubtful && !query.history) return byWords.resolution;

    const scope = read.all.without((entry) => isLeftOut(said, entry));
    // "Where the handle disappeared" reads as history, but may be a note.
    const noted = await asNote(query, scope, byWords !== undefined && query.history !== undefined);
    const byNote = noted && (await findDescribed({ ...said, query: noted }, read));
    if (byNote) return byNote.resolution;
    if (byWords && !byWords.isDoubtful) return byWords.resolution;

    const meant = await this.meaning.translate(query, scope, 'reference');
    // A match by words is kept if the match by meaning lacks some of those words.
    const isBetter = meant && !(byWords && meant.nearest[0]?.lacking.length);
    const found = (isBetter && (await byMeaningOf(said, meant, read))) || byWords?.resolution;
    const rivals = meant ? await rivalsIn(said, meant, read) : [];
    const caveat = await this.meaning.caveat();
    if (found) return { ...withRivals(found, rivals), understood: found.understood + caveat };

    const near = rivals.map(({ entry }) => entry);
    throw noMatch(session, query.text, {
      ...(await suggest(query, session, scope, near)),
      labels: await scope.corpus.valuesOf('label'),
      exclude: said.exclude,
      within: said.within,
      caveat,
    });
  }

  /** Only where a prompt has the text as it stands. */
  async literally(session: Session, said: ParsedReference): Promise<ResolutionDto | undefined> {
    return (await findDescribed(said, await this.read(session), { onlyLiteral: true }))?.resolution;
  }

  async read(session: Session): Promise<ReadSession> {
    const all = new Scope(await this.corpora.open(session));
    return { session, all, tree: () => this.ancestry.treeOf(session) };
  }
}

async function byMeaningOf(
  said: ParsedReference,
  meant: Meant,
  read: ReadSession,
): Promise<ResolutionDto | undefined> {
  const { query, score, phrase } = meant;
  const found = query && (await findDescribed({ ...said, query }, read));
  if (!found) return undefined;
  const { iteration, alternatives, understood } = found.resolution;
  const matchInfo = byMeaning(score, phrase);
  return {
    ...found.resolution,
    referenceType: 'substring',
    iteration: { ...iteration, matchInfo },
    ambiguous: true,
    alternatives: alternatives.map((tie) => ({ ...tie, matchScore: matchInfo.matchScore })),
    understood: understood + explainMeaning(meant),
  };
}

/** What the answer would be under each meaning. An order, an event or a negation needs a search for each. */
async function rivalsIn(said: ParsedReference, meant: Meant, read: ReadSession): Promise<Near[]> {
  const { history, phrases } = said.query;
  if (!history && !phrases.some(({ order, negated }) => order ?? negated)) return meant.nearest;
  const rivals = [];
  for (const near of meant.nearest.slice(0, 1 + MAX_ALTERNATIVES)) {
    const found = await findDescribed({ ...said, query: near.query }, read).catch(
      (error: unknown) => {
        // There is no step before what the first iteration had, so that cannot be meant.
        if (!(error instanceof PentimentoError)) throw error;
      },
    );
    if (found) rivals.push({ ...near, entry: found.best });
  }
  return rivals;
}

/** After a guess, other meanings are likelier to be wanted than further pictures of the same one. */
function withRivals(resolution: ResolutionDto, nearest: Near[]): ResolutionDto {
  const { iteration, alternatives: ties } = resolution;
  const least = Math.max(RIVAL.least, RIVAL.share * (nearest[0]?.score ?? 0));
  const rivals = nearest
    .filter(({ entry, score }) => entry.prompt !== iteration.prompt && score >= least)
    .map(({ entry, score }) => alternative(entry, byMeaning(score).matchScore));
  const ranked = new Map([...ties.slice(0, 1), ...rivals, ...ties].map((own) => [own.index, own]));
  return { ...resolution, alternatives: [...ranked.values()].slice(0, MAX_ALTERNATIVES) };
}
