import type {
  CompleteRequestParams,
  CompleteResult,
  ListResourcesResult,
  ReadResourceResult,
} from '@modelcontextprotocol/sdk/types.js';
import { Injectable } from '@nestjs/common';
import { TimelineService } from '../../comparison/history/timeline.service.js';
import type { Picture } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { PreviewsService } from '../../images/previews.service.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { IntegerField, textFault } from '../../platform/input/fields.js';
import { parseInput } from '../../platform/input/parse-input.js';
import { formatCount } from '../../platform/text/format-count.js';
import { SessionParams, toSessionDto } from '../../sessions/dto/session.dto.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { IterationPresenter } from '../../sessions/iterations/iteration.presenter.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { imageMissing } from '../../sessions/session-errors.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import {
  CHAT_CHARACTERS,
  MESSAGE_BYTES,
  PICTURE_SIZE,
  pictureBytesIn,
  TEXT_CHARACTERS,
} from '../budgets.js';
import { fitText, itemsThatFit, truncate } from '../shorten.js';
import { COMPARE_APP, readCompareApp } from './compare-app.js';
import { CompletionsRepository } from './completions.repository.js';
import { iterationUri, sessionUri, TEMPLATES } from './templates.js';

const SESSIONS_PER_PAGE = 100;
const ITERATIONS_PER_PAGE = 50;
const PROMPT_CHARACTERS = 300;
/** A part is JSON inside JSON, where each character can take two. */
const PART_CHARACTERS = TEXT_CHARACTERS / 2;
/** The protocol allows no more. */
const MAX_COMPLETIONS = 100;

const RESOURCE_URI =
  /^pentimento:\/\/sessions\/([^/?]+)(?:\?cursor=([\w-]+)|\/iterations\/([^/?]+)(?:\/(preview|image)|\?part=(\d+))?)?$/;

class ResourceParams extends SessionParams {
  @IntegerField({ optional: true })
  index?: number;

  @IntegerField({ optional: true })
  part?: number;
}

@Injectable()
export class ResourcesService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly timelines: TimelineService,
    private readonly presenter: IterationPresenter,
    private readonly originals: OriginalsService,
    private readonly previews: PreviewsService,
    private readonly completions: CompletionsRepository,
  ) {}

  /** Sessions only: hosts fetch every page, and a library may have a million iterations. */
  async list(cursor: string | undefined): Promise<ListResourcesResult> {
    const { items, nextCursor } = await this.sessions.list({ cursor, limit: SESSIONS_PER_PAGE });
    const sessions = items.map(({ id, name, iterationCount, erasedCount, updatedAt }) => ({
      uri: sessionUri(id),
      name: id,
      title: name,
      description: `A session of ${formatCount(iterationCount - erasedCount, 'iteration')}.`,
      mimeType: TEMPLATES.session.mimeType,
      annotations: { lastModified: updatedAt.toISOString() },
    }));
    return {
      resources: cursor ? sessions : [...sessions, COMPARE_APP],
      ...(nextCursor && { nextCursor }),
    };
  }

  async read(uri: string): Promise<ReadResourceResult> {
    if (uri === COMPARE_APP.uri) return { contents: [await readCompareApp()] };

    const { cursor, picture, ...params } = splitUri(uri);
    const { sessionId, index, part } = parseInput(ResourceParams, params);
    const session = await this.sessions.get(sessionId);
    if (index === undefined) {
      const outline = await this.outline(session, cursor);
      return asJson(uri, fitText(outline, "This is cut to fit a chat; read the iteration's uri."));
    }

    const iteration = await this.iterations.get(session, index);
    if (!picture) {
      const base = iterationUri(sessionId, index);
      const previewUri = iteration.image && `${base}/preview`;
      const whole = { ...this.presenter.present(sessionId, iteration), previewUri };
      const more = `This is cut to fit a chat. For the whole JSON, read ${base}?part=0 and each nextUri, and join their text.`;
      return asJson(uri, part === undefined ? fitText(whole, more) : partOf(whole, part, base));
    }
    const { bytes, mimeType } = await this.picture(session, iteration, picture === 'preview');
    return { contents: [{ uri, mimeType, blob: bytes.toString('base64') }] };
  }

  /** Hosts ask at each keystroke, so invalid input gives an empty list and no error. */
  async complete({ ref, argument, context }: CompleteRequestParams): Promise<CompleteResult> {
    const { name, value: typed } = argument;
    const sessionId = context?.arguments?.sessionId ?? '';
    let found: string[] = [];
    if (ref.type === 'ref/resource' && ![typed, sessionId].some(textFault)) {
      const needsImage = [TEMPLATES.preview, TEMPLATES.image].some(
        (each) => each.uriTemplate === ref.uri,
      );
      const limit = MAX_COMPLETIONS + 1;
      if (name === 'sessionId') found = await this.completions.sessionIds(typed, limit);
      if (name === 'index')
        found = await this.completions.indices(sessionId, typed, needsImage, limit);
    }
    const values = found.slice(0, MAX_COMPLETIONS);
    return { completion: { values, hasMore: found.length > values.length } };
  }

  /** With no settings and only the start of each prompt, so that many fit a chat. */
  private async outline(
    session: Session,
    cursor: string | undefined,
    limit = ITERATIONS_PER_PAGE,
  ): Promise<object> {
    const query = { cursor, limit, order: 'desc' } as const;
    const { items, nextCursor } = (await this.timelines.list(session.id, query)).timeline;
    const outline = {
      ...toSessionDto(session),
      iterations: items.map(({ index, parentIndex, prompt, change, labels, timestamp }) => ({
        uri: iterationUri(session.id, index),
        index,
        parentIndex,
        prompt: truncate(prompt, PROMPT_CHARACTERS),
        change,
        labels,
        timestamp,
      })),
      nextUri: nextCursor && `${sessionUri(session.id)}?cursor=${nextCursor}`,
    };
    const fitting = itemsThatFit(outline, outline.iterations);
    return fitting < items.length ? this.outline(session, cursor, fitting) : outline;
  }

  private picture(session: Session, iteration: Iteration, isPreview: boolean): Promise<Picture> {
    const { index, image } = iteration;
    if (!image) throw imageMissing(session, index);
    if (isPreview) {
      return this.previews.forChat(image, PICTURE_SIZE, pictureBytesIn(CHAT_CHARACTERS));
    }
    if (image.byteLength <= pictureBytesIn(MESSAGE_BYTES)) return this.originals.read(image);
    throw new PentimentoError(
      'TOO_LARGE',
      `The original would make a message pass 9 MB; read ${iterationUri(session.id, index)}/preview, or fetch the iteration's imageUrl.`,
    );
  }
}

function splitUri(uri: string): Record<string, string | undefined> {
  const [matched, sessionId, cursor, index, picture, part] = RESOURCE_URI.exec(uri) ?? [];
  if (matched) return { sessionId, cursor, index, picture, part };
  const forms = Object.values(TEMPLATES).map(({ uriTemplate }) => uriTemplate);
  throw new PentimentoError('NOT_FOUND', `There is no such resource; use ${forms.join(' or ')}.`);
}

function partOf(whole: object, part: number, uri: string): object {
  const characters = Array.from(JSON.stringify(whole));
  const end = (part + 1) * PART_CHARACTERS;
  return {
    text: characters.slice(end - PART_CHARACTERS, end).join(''),
    nextUri: end < characters.length ? `${uri}?part=${part + 1}` : null,
  };
}

function asJson(uri: string, data: object): ReadResourceResult {
  return { contents: [{ uri, mimeType: 'application/json', text: JSON.stringify(data) }] };
}
