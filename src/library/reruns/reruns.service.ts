import { hash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { omitUndefined } from '../../generators/json-fields.js';
import { Settings } from '../../platform/config/settings.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { ActionLog } from '../../sessions/activity/action-log.service.js';
import { ActionsRepository } from '../../sessions/activity/actions.repository.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { ComfyUiClient } from './comfyui-client.service.js';
import { MAX_RUNS } from './plan-runs.js';
import { isUnderWay } from './rerun-status.js';
import type { RerunBody, RerunDto, RerunListDto, RerunLookupDto } from './rerun.dto.js';
import { RunFollower } from './run-follower.service.js';
import { RunPreparer } from './run-preparer.service.js';
import type { Run, RunStatus } from './run.entity.js';
import { RunsRepository } from './runs.repository.js';

/** A rerun has the first of these that any of its runs has. */
const STATUS_ORDER: RunStatus[] = ['running', 'queued', 'cancelled', 'failed'];

/** Hands an iteration's graph back to the user's ComfyUI, with other values. */
@Injectable()
export class RerunsService {
  isClosing = false;

  constructor(
    private readonly settings: Settings,
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly comfyUi: ComfyUiClient,
    private readonly preparer: RunPreparer,
    private readonly runs: RunsRepository,
    private readonly follower: RunFollower,
    private readonly log: ActionLog,
    private readonly actions: ActionsRepository,
  ) {}

  get isSetUp(): boolean {
    return this.settings.comfyUiUrl !== undefined;
  }

  /** Lets go of the calls that are waiting for a rerun, which a shutdown would otherwise wait for. */
  stopWaiting(): void {
    this.isClosing = true;
  }

  /** Queues every run, or none. */
  async start(
    sessionId: string,
    parentIndex: number,
    { prompt, parameters }: RerunBody,
    idempotencyKey: string = randomUUID(),
  ): Promise<RerunDto> {
    const session = await this.sessions.get(sessionId);
    const iteration = await this.iterations.get(session, parentIndex);
    const request = JSON.stringify([idempotencyKey, parentIndex, prompt, parameters]);
    const requestHash = hash('sha256', request);
    const [earlier] = await this.runs.find({ sessionKey: session.key, requestHash });
    if (earlier) return this.get(earlier.rerunId);

    // First, since no other advice helps while ComfyUI is not set up or does not answer.
    await this.comfyUi.jobs();
    const changes = { ...omitUndefined({ prompt }), ...parameters };
    const { graphs, savers, warnings } = await this.preparer.prepare(session, iteration, changes);

    const rerunId = randomUUID();
    const origin = { sessionKey: session.key, sessionId, parentIndex, requestHash };
    const connection = this.log.scope.connection ?? null;
    const shared = { ...origin, rerunId, connection, savers, warnings };
    const jobIds: string[] = [];
    try {
      for (const each of graphs) jobIds.push(await this.comfyUi.queue(each, savers));
      await this.runs.insert(jobIds.map((jobId, position) => ({ ...shared, jobId, position })));
    } catch (error) {
      await this.withdraw(jobIds);
      throw error;
    }
    void this.follower.catchUp();
    return this.get(rerunId);
  }

  async get(rerunId: string): Promise<RerunDto> {
    const runs = await this.runs.find({ rerunId });
    if (!runs[0]) throw new PentimentoError('NOT_FOUND', `There is no rerun '${rerunId}'.`);
    const { sessionId, parentIndex, warnings } = runs[0];
    const status = STATUS_ORDER.find((one) => runs.some((run) => run.status === one)) ?? 'done';
    const progress = runs.reduce((sum, run) => sum + this.progressOf(run), 0) / runs.length;
    const outage = isUnderWay({ status }) ? this.follower.outage : undefined;
    const session = await this.sessions.find(sessionId);
    const parent = session && (await this.iterations.findStored(session, parentIndex));
    return {
      id: rerunId,
      sessionId,
      parentIndex,
      status: status === 'queued' && progress > 0 ? 'running' : status,
      progress,
      runs: runs.map(({ status, indices, error }) => ({ status, indices, error })),
      lineup: lineupOf(parent ? [parentIndex] : [], runs),
      actionId: (await this.actions.findLastOfRun(rerunId))?.id ?? null,
      warnings: outage ? [...warnings, outage.reason] : warnings,
    };
  }

  async listUnderWay(): Promise<RerunListDto> {
    const ids = new Set((await this.runs.findUnderWay()).map(({ rerunId }) => rerunId));
    return { isSetUp: this.isSetUp, items: await Promise.all([...ids].map((id) => this.get(id))) };
  }

  /** The pictures that are finished are kept. */
  async cancel(rerunId: string): Promise<RerunDto> {
    await this.follower.catchUp();
    const runs = (await this.runs.find({ rerunId })).filter(isUnderWay);
    // Marked first, or the follower would take a job that has left the queue for a lost one.
    for (const run of runs) await this.runs.update(run, { status: 'cancelled' });
    await this.withdraw(runs.map(({ jobId }) => jobId));
    return this.get(rerunId);
  }

  async lookUp(imageHashes: string[]): Promise<RerunLookupDto> {
    // In this order, so that a run that ends between the two is not missed by both.
    const isUnderWay = this.isSetUp && (await this.runs.findUnderWay()).length > 0;
    const runs = await this.runs.findByResults(imageHashes);
    const results = new Set(runs.flatMap((run) => run.imageHashes));
    return { recorded: imageHashes.filter((imageHash) => results.has(imageHash)), isUnderWay };
  }

  /** A ComfyUI that cannot be reached has no queue to take them from. */
  private async withdraw(jobIds: string[]): Promise<void> {
    if (jobIds.length > 0) await this.comfyUi.cancel(jobIds).catch(() => undefined);
  }

  private progressOf(run: Run): number {
    if (!isUnderWay(run)) return 1;
    const { progress } = this.comfyUi;
    return progress?.jobId === run.jobId ? Math.min(progress.share, 0.99) : 0;
  }
}

/** The parent and all results or, if those are too many for a line-up, the first of each run. */
function lineupOf(parent: number[], runs: Run[]): number[] {
  const all = runs.flatMap(({ indices }) => indices);
  const shown = all.length < MAX_RUNS ? all : runs.flatMap(({ indices }) => indices[0] ?? []);
  return [...new Set([...parent, ...shown])].slice(-MAX_RUNS);
}
