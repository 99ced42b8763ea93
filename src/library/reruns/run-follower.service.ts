import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { BackgroundJob } from '../../platform/concurrency/background-job.js';
import { Settings } from '../../platform/config/settings.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { toPublicError } from '../../platform/errors/public-error.js';
import { inNamespace } from '../../platform/namespaces/namespace.js';
import { ActionLog } from '../../sessions/activity/action-log.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { storableName } from '../files/file-names.js';
import { RecordingService } from '../recording/recording.service.js';
import { ComfyUiClient } from './comfyui-client.service.js';
import type { Run } from './run.entity.js';
import { RunsRepository } from './runs.repository.js';

const POLL_MS = 500;
/** ComfyUI can be silent for a long time while it loads a model. */
const PATIENCE_MS = 120_000;

/** Records the pictures of the runs that ComfyUI has finished, whichever process queued them. */
@Injectable()
export class RunFollower extends BackgroundJob {
  /** Why the runs cannot be followed for now. */
  outage?: { reason: string; since: number };

  constructor(
    private readonly settings: Settings,
    private readonly runs: RunsRepository,
    private readonly comfyUi: ComfyUiClient,
    private readonly sessions: SessionsService,
    private readonly recording: RecordingService,
    private readonly log: ActionLog,
  ) {
    super(POLL_MS, 'Reruns could not be followed');
  }

  catchUp(): Promise<void> {
    return this.run();
  }

  protected async work(): Promise<void> {
    if (!this.settings.comfyUiUrl) return;
    const namespaces = await this.runs.findBusyNamespaces();
    if (namespaces.length === 0) this.outage = undefined;
    for (const namespace of namespaces) await inNamespace(namespace, () => this.followOrGiveUp());
  }

  private async followOrGiveUp(): Promise<void> {
    const runs = await this.runs.findUnderWay();
    try {
      await this.follow(runs);
      this.outage = undefined;
    } catch (error) {
      const { message } = toPublicError(error);
      this.outage = { reason: message, since: this.outage?.since ?? Date.now() };
      if (Date.now() - this.outage.since < PATIENCE_MS) return;
      for (const run of runs) await this.runs.update(run, { status: 'failed', error: message });
    }
  }

  private async follow(runs: Run[]): Promise<void> {
    await this.comfyUi.listen();
    const { running, waiting } = await this.comfyUi.jobs();
    for (const run of runs) {
      if (this.isStopped || waiting.includes(run.jobId)) continue;
      if (!running.includes(run.jobId)) {
        // All the pictures of a rerun are one action.
        const connection = run.connection ?? undefined;
        const scope = { run: run.rerunId, isUnderWay: true, connection };
        await this.log.within(scope, () => this.finish(run));
      } else if (run.status === 'queued') await this.runs.update(run, { status: 'running' });
    }
  }

  private async finish(run: Run): Promise<void> {
    const { sessionId, parentIndex } = run;
    const results = { indices: [] as number[], imageHashes: [] as string[] };
    try {
      if ((await this.sessions.find(sessionId))?.key !== run.sessionKey) {
        throw new PentimentoError('CONFLICT', `Session '${sessionId}' was deleted meanwhile.`);
      }
      for (const output of await this.comfyUi.outputs(run.jobId, run.savers)) {
        const name = storableName(output.filename);
        const path = posix.join(storableName(output.subfolder), name);
        const file = { bytes: await this.comfyUi.download(output), name, path };
        const { index, hash } = await this.recording.recordResult(sessionId, parentIndex, file);
        results.indices.push(index);
        results.imageHashes.push(hash);
      }
      await this.runs.update(run, { status: 'done', ...results });
    } catch (error) {
      if (!(error instanceof PentimentoError) || error.code === 'UNAVAILABLE') throw error;
      await this.runs.update(run, { status: 'failed', error: error.message, ...results });
    }
  }
}
