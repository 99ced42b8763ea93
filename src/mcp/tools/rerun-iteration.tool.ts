import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { Idempotent } from '../../library/recording/recording.dto.js';
import { failuresOf, isUnderWay, progressText } from '../../library/reruns/rerun-status.js';
import { RerunBody, type RerunDto } from '../../library/reruns/rerun.dto.js';
import { RerunsService } from '../../library/reruns/reruns.service.js';
import { type Caller, refuseHeldKey } from '../../platform/auth/caller.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { IterationChoice } from '../../resolution/dto/iteration-choice.dto.js';
import { ResolutionService } from '../../resolution/resolution.service.js';
import type { Tool, ToolContext, ToolOutcome, ToolSpec } from '../tool.js';
import { CompareManyTool } from './compare-many.tool.js';

const POLL_MS = 250;
/** Hosts give up on a call that is silent for a minute, and that would cancel the rerun. */
const SILENCE_MS = 45_000;

class RerunIterationInput extends IntersectionType(IterationChoice, RerunBody, Idempotent) {}

@Injectable()
export class RerunIterationTool implements Tool<RerunIterationInput> {
  readonly spec: ToolSpec<RerunIterationInput> = {
    name: 'rerun-iteration',
    title: 'Rerun with changes',
    description:
      'Generate a ComfyUI iteration again with another prompt or parameters, such as {"steps": [20, 30, 40]}. ' +
      'Records and shows the results.',
    effect: 'adds',
    input: RerunIterationInput,
  };

  constructor(
    private readonly resolution: ResolutionService,
    private readonly reruns: RerunsService,
    private readonly compareMany: CompareManyTool,
  ) {}

  isListedFor({ heldTo }: Caller): boolean {
    return this.reruns.isSetUp && heldTo === undefined;
  }

  async call(input: RerunIterationInput, context: ToolContext): Promise<ToolOutcome> {
    refuseHeldKey(context.caller, "use the server's ComfyUI");
    const { sessionId, idempotencyKey = randomUUID() } = input;
    const index = await this.resolution.indexToWrite(input);
    const rerun = await this.follow(
      await this.reruns.start(sessionId, index, input, idempotencyKey),
      context,
    );
    if (isUnderWay(rerun)) {
      const more = `It goes on. To wait for it, repeat this call with iterationIndex ${index} and idempotencyKey ${idempotencyKey}.`;
      return { data: rerun, more };
    }
    if (rerun.runs.every(({ status }) => status === 'failed')) {
      throw new PentimentoError('CONFLICT', failuresOf(rerun).join(' '));
    }
    if (rerun.lineup.length < 2) return { data: rerun };
    const { data, pictures } = await this.compareMany.call({ sessionId, references: rerun.lineup });
    return { data: { ...rerun, comparison: data }, pictures };
  }

  private async follow(rerun: RerunDto, { signal, onProgress }: ToolContext): Promise<RerunDto> {
    let deadline = Date.now() + SILENCE_MS;
    while (isUnderWay(rerun) && Date.now() < deadline && !this.reruns.isClosing) {
      await sleep(POLL_MS);
      const { id, progress } = rerun;
      rerun = await (signal.aborted ? this.reruns.cancel(id) : this.reruns.get(id));
      onProgress?.({ progress: rerun.progress, total: 1, message: progressText(rerun) });
      if (onProgress && rerun.progress > progress) deadline = Date.now() + SILENCE_MS;
    }
    return rerun;
  }
}
