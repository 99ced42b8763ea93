import { Injectable } from '@nestjs/common';
import { isMaskedCopy, MASK_EDITOR_COPY, type NamedInput } from '../../generators/provenance.js';
import type { ImageFacts } from '../../images/image.js';
import { PreviewsService } from '../../images/previews.service.js';
import { gridOf, paintedOver } from '../../images/shared-pixels.js';
import { THUMBNAIL_SIDE } from '../../images/thumbnail.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { Iteration, StoredIteration } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import { SessionWriter } from '../../sessions/session-writer.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';

/** How far back a source is looked for. */
const CANDIDATES = 100;
/** Samplers crop a picture to a multiple of 8 or 16 pixels. */
const SHAPE_TOLERANCE = 0.03;
const LINKING = {
  kind: 'reparent',
  summary: 'Found the source of {iterations} of {sessions}',
} as const;

/**
 * ComfyUI's mask editor saves a copy of the picture with the mask in it, and an inpaint's graph names
 * only that copy. So the source is found by the pixels that the inpaint left as they were.
 */
@Injectable()
export class InpaintSources {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly previews: PreviewsService,
    private readonly writer: SessionWriter,
    private readonly revisions: RevisionsService,
  ) {}

  /** Links a new iteration to its source, and gives it back if there is one. */
  async link(
    sessionId: string,
    index: number,
    { asParent = true } = {},
  ): Promise<Iteration | undefined> {
    const session = await this.sessions.get(sessionId);
    const inpaint = await this.iterations.findStored(session, index);
    const source = inpaint && (await this.find(session, inpaint, inpaint.inputs));
    if (!source) return undefined;
    return this.writer.write(sessionId, { action: LINKING }, async (write) => {
      const stored = await this.iterations.findStored(write.session, index);
      if (!stored || write.session.key !== session.key) return undefined;
      await this.revisions.change(write, [index], {
        inputs: withSource(stored.inputs, inputOf(source)),
        ...(asParent && { parentIndex: source.index, parentBy: 'source' }),
      });
      return this.iterations.get(write.session, index);
    });
  }

  /** Adds the source to inputs that were read again: the one that was linked before, if there is one. */
  async complete(
    session: Session,
    inpaint: StoredIteration,
    read: NamedInput[],
  ): Promise<NamedInput[]> {
    const earlier = inpaint.inputs.find(
      (input) =>
        input.role === 'source' && !read.some(({ fileName }) => fileName === input.fileName),
    );
    if (earlier) return withSource(read, earlier);
    const source = await this.find(session, inpaint, read);
    return source ? withSource(read, inputOf(source)) : read;
  }

  private async find(
    session: Session,
    { index, image }: StoredIteration,
    inputs: NamedInput[],
  ): Promise<Iteration | undefined> {
    const copy = inputs.find(isMaskedCopy);
    const grid = copy && image && (await this.gridOf(image));
    if (!copy || !image || !grid) return undefined;
    const length = Math.min(index, CANDIDATES);
    const indices = Array.from({ length }, (_, at) => index - length + at);
    const earlier = await this.iterations.findMany(session, indices);
    const candidates: [Iteration, Buffer][] = [];
    for (const other of indices.flatMap((at) => earlier.get(at) ?? [])) {
      const isCopy = MASK_EDITOR_COPY.test(other.source?.fileName ?? '');
      const isSibling = other.inputs.some(({ fileName }) => fileName === copy.fileName);
      if (isCopy || isSibling || !other.image || !isSameShape(image, other.image)) continue;
      const otherGrid = await this.gridOf(other.image);
      if (otherGrid) candidates.push([other, otherGrid]);
    }
    const grids = candidates.map(([, other]) => other);
    return candidates[paintedOver(grid, grids)]?.[0];
  }

  /** Nothing for a picture that is missing or cannot be decoded, which must not fail an import. */
  private async gridOf(image: ImageFacts): Promise<Buffer | undefined> {
    try {
      return await gridOf((await this.previews.forScreen(image, THUMBNAIL_SIDE)).bytes);
    } catch (error) {
      if (error instanceof PentimentoError) return undefined;
      throw error;
    }
  }
}

function isSameShape(one: ImageFacts, other: ImageFacts): boolean {
  return Math.abs((one.width * other.height) / (one.height * other.width) - 1) < SHAPE_TOLERANCE;
}

function inputOf({ source, image }: Iteration): NamedInput {
  return { role: 'source', fileName: source?.fileName ?? null, imageHash: image?.hash ?? null };
}

/** Once the real source is known, the editor's copy is listed as the mask. */
function withSource(inputs: NamedInput[], source: NamedInput): NamedInput[] {
  const copy = inputs.find(isMaskedCopy);
  return inputs.flatMap((input) => (input === copy ? [source, { ...input, role: 'mask' }] : input));
}
