import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { ResolutionDto, ResolveQuery } from '../../resolution/dto/resolution.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { shorten } from '../shorten.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

/** The alternatives are cut to this, so that even the longest prompt of the answer fits a chat. */
const ALTERNATIVES_CHARACTERS = 5_000;

class ResolveReferenceInput extends IntersectionType(SessionParams, ResolveQuery) {}

@Injectable()
export class ResolveIterationReferenceTool implements Tool<ResolveReferenceInput> {
  readonly spec: ToolSpec<ResolveReferenceInput> = {
    name: 'resolve-iteration-reference',
    title: 'Resolve a reference',
    description:
      'Resolve iteration reference (number, "latest", "first", or substring match of prompt) to its index. ' +
      "Pass the user's own words. If ambiguous, check the alternatives or ask; on NO_MATCH, pick from candidates.",
    effect: 'reads',
    input: ResolveReferenceInput,
    output: ResolutionDto,
  };

  constructor(private readonly resolution: ResolutionService) {}

  async call({ sessionId, ...query }: ResolveReferenceInput): Promise<ToolOutcome> {
    const data = await this.resolution.resolve(sessionId, query);
    const alternatives = shorten(data.alternatives, ALTERNATIVES_CHARACTERS);
    return { data, fallbacks: [{ ...data, alternatives }] };
  }
}
