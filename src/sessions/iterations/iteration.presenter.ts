import { Injectable } from '@nestjs/common';
import type { ImageFacts } from '../../images/image.js';
import { PublicAddress } from '../../platform/config/public-address.js';
import { sessionPath, withQuery } from '../../platform/http/api-path.js';
import type { IterationDto, RollbackDto } from '../dto/iteration.dto.js';
import { type PicturePlace, SignedLinks } from '../pictures/signed-links.service.js';
import type { Rollback } from '../revisions.service.js';
import type { Iteration } from './iteration.js';

/** Shapes an iteration for a reply, the same over REST and MCP. */
@Injectable()
export class IterationPresenter {
  constructor(
    private readonly address: PublicAddress,
    private readonly links: SignedLinks,
  ) {}

  present(sessionId: string, iteration: Iteration): IterationDto {
    const { index, prompt, dimensions, parameters, parentIndex, labels, source, image } = iteration;
    const { parentBy, operation, revisedPrompt, inputs, rating, note, metadata } = iteration;
    return {
      index,
      prompt,
      dimensions,
      parameters,
      timestamp: iteration.timestamp.toISOString(),
      parentIndex,
      parentBy: parentIndex === null && parentBy !== 'given' ? null : parentBy,
      operation,
      revisedPrompt,
      inputs: inputs.map(({ image: kept, ...input }, position) => ({
        ...input,
        ...(kept && { imageUrl: this.linkTo({ sessionId, index, input: position }, kept) }),
      })),
      rating,
      note,
      metadata,
      labels,
      source,
      imageUrl: this.imageUrl(sessionId, iteration),
      mimeType: image?.mimeType ?? null,
      imageHash: image?.hash ?? null,
    };
  }

  presentRollback(sessionId: string, { iteration, ...move }: Rollback): RollbackDto {
    return { ...move, iteration: this.present(sessionId, iteration) };
  }

  imageUrl(sessionId: string, { index, image }: Iteration): string | null {
    return image && this.linkTo({ sessionId, index }, image);
  }

  private linkTo(place: PicturePlace, { hash }: ImageFacts): string {
    const { sessionId, index, input } = place;
    const path = `${sessionPath(sessionId)}/iterations/${index}/image`;
    const signature = this.links.signatureOf(place, hash);
    return this.address.link(withQuery(path, { input, signature }));
  }
}
