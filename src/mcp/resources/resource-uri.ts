import { PentimentoError } from '../../platform/common/pentimento.error.js';
import { IntegerField } from '../../platform/input/fields.js';
import { parseInput } from '../../platform/input/parse-input.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { TEMPLATES } from './templates.js';

const RESOURCE_URI =
  /^pentimento:\/\/sessions\/([^/?]+)(?:\?cursor=([\w-]+)|\/iterations\/([^/?]+)(?:\/(preview|image)|\?part=(\d+))?)?$/;

class ResourceParams extends SessionParams {
  @IntegerField({ optional: true })
  index?: number;

  @IntegerField({ optional: true })
  part?: number;
}

export interface ResourceUri extends ResourceParams {
  cursor?: string;
  picture?: string;
}

/** What a URI made from one of the templates points at. */
export function parseResourceUri(uri: string): ResourceUri {
  const [matched, sessionId, cursor, index, picture, part] = RESOURCE_URI.exec(uri) ?? [];
  if (matched)
    return { ...parseInput(ResourceParams, { sessionId, index, part }), cursor, picture };

  const forms = Object.values(TEMPLATES).map(({ uriTemplate }) => uriTemplate);
  throw new PentimentoError('NOT_FOUND', `There is no such resource; use ${forms.join(' or ')}.`);
}
