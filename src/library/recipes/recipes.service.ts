import { Injectable } from '@nestjs/common';
import { readComfyText } from '../../generators/graph/comfy-text.js';
import { a1111Text } from '../../generators/recipes/a1111-text.js';
import {
  RECIPE_FORMATS,
  type RecipeFormat,
  WRITTEN_FORMATS,
} from '../../generators/recipes/recipe-formats.js';
import { OriginalsService } from '../../images/originals.service.js';
import { PublicAddress } from '../../platform/config/public-address.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { sessionPath } from '../../platform/http/api-path.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SidecarsRepository } from '../../sessions/iterations/sidecars.repository.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { RecipeLinkDto } from './recipe.dto.js';

interface RecipeFile {
  fileName: string;
  mimeType: string;
  text: string;
}

type Graphs = Partial<Record<RecipeFormat, string>>;

/** Gives an iteration back in a form that a generator opens. */
@Injectable()
export class RecipesService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly sidecars: SidecarsRepository,
    private readonly originals: OriginalsService,
    private readonly address: PublicAddress,
  ) {}

  async get(sessionId: string, index: number, asked?: RecipeFormat): Promise<RecipeFile> {
    const session = await this.sessions.get(sessionId);
    const iteration = await this.iterations.get(session, index);
    const graphs =
      asked && WRITTEN_FORMATS.includes(asked) ? {} : await this.graphs(session, iteration);
    const formats = formatsWith(graphs);
    const format = asked ?? formats[0] ?? 'a1111';
    if (!formats.includes(format)) {
      throw new PentimentoError(
        'NOT_FOUND',
        `Iteration ${index} of session '${sessionId}' has no ${format} recipe, as no file of it holds that graph; it has ${formats.join(', ')}.`,
        { formats },
      );
    }
    const name = `${sessionId}-${index}`;
    if (format === 'a1111') {
      return { fileName: `${name}.txt`, mimeType: 'text/plain', text: a1111Text(iteration) };
    }
    return {
      fileName: format === 'json' ? `${name}.json` : `${name}.${format}.json`,
      mimeType: 'application/json',
      text: graphs[format] ?? recordingBody(iteration),
    };
  }

  /** The formats that can be fetched now: an image that cannot be read only costs its graphs. */
  async links(sessionId: string, iteration: Iteration): Promise<RecipeLinkDto[]> {
    const session = await this.sessions.get(sessionId);
    const graphs = await this.graphs(session, iteration).catch((error: unknown) => {
      if (error instanceof PentimentoError) return {};
      throw error;
    });
    const route = `${sessionPath(sessionId)}/iterations/${iteration.index}/recipe`;
    return formatsWith(graphs).map((format) => ({
      format,
      url: this.address.link(`${route}?format=${format}`),
    }));
  }

  private async graphs(session: Session, { index, image }: Iteration): Promise<Graphs> {
    if (!image) return {};
    const { bytes } = await this.originals.read(image);
    const { workflow, api } = readComfyText(bytes, await this.sidecars.find(session.key, index));
    return { 'comfyui-workflow': workflow, 'comfyui-api': api };
  }
}

function formatsWith(graphs: Graphs): RecipeFormat[] {
  return RECIPE_FORMATS.filter((format) => WRITTEN_FORMATS.includes(format) || graphs[format]);
}

/** The body that records the same recipe again. */
function recordingBody(iteration: Iteration): string {
  const { prompt, dimensions, parameters, operation } = iteration;
  const revisedPrompt = iteration.revisedPrompt ?? undefined;
  return JSON.stringify({ prompt, dimensions, parameters, operation, revisedPrompt }, null, 2);
}
