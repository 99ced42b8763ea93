import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { numberOf, objectOf, objectsOf, listOf, textOf } from '../../generators/json-fields.js';
import type { RunnableGraph } from '../../generators/rewriting/stored-graph.js';
import type { Picture } from '../../images/image.js';
import { Settings } from '../../platform/config/settings.js';
import { codeOf, messageOf } from '../../platform/errors/failure.js';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { bodyOf } from '../recording/fetch-image.js';
import { failureOf, refusalOf } from './comfyui-errors.js';

const CLIENT_ID = 'pentimento';
const TIMEOUT_MS = 30_000;

/** A picture that a job wrote, as `/view` takes it. */
type OutputFile = Record<'filename' | 'subfolder' | 'type', string>;

/** Speaks to the ComfyUI at `PENTIMENTO_COMFYUI_URL`, and follows no redirect away from it. */
@Injectable()
export class ComfyUiClient implements OnModuleDestroy {
  /** How far the running job's current node has come. */
  progress?: { jobId?: string; share: number };
  private socket?: WebSocket;

  constructor(private readonly settings: Settings) {}

  get url(): string {
    if (this.settings.comfyUiUrl) return this.settings.comfyUiUrl;
    throw new PentimentoError(
      'CONFLICT',
      "To rerun, set PENTIMENTO_COMFYUI_URL to your ComfyUI's address, such as http://127.0.0.1:8188, and start Pentimento again.",
    );
  }

  /** Gives the job's id. It is refused unless ComfyUI will run each of the `savers`. */
  async queue({ api, workflow }: RunnableGraph, savers: string[]): Promise<string> {
    // Joined as text, which keeps 64-bit seeds exact.
    const extra = workflow === undefined ? '{}' : `{"extra_pnginfo":{"workflow":${workflow}}}`;
    const reply = await this.json(
      '/prompt',
      `{"client_id":"${CLIENT_ID}","prompt":${api},"extra_data":${extra}}`,
    );
    const [jobId, refusal] = [textOf(reply.prompt_id), refusalOf(reply, savers)];
    if (jobId !== undefined && refusal === undefined) return jobId;
    if (jobId !== undefined) await this.cancel([jobId]);
    throw new PentimentoError('CONFLICT', refusal ?? 'ComfyUI did not queue the graph.');
  }

  /** Gives the name that the picture got, which is another if a different file has this one. */
  async upload(name: string, { bytes, mimeType }: Picture): Promise<string> {
    const form = new FormData();
    form.append('image', new Blob([bytes], { type: mimeType }), name);
    return textOf((await this.json('/upload/image', form)).name) ?? name;
  }

  async jobs(): Promise<{ running: string[]; waiting: string[] }> {
    const idsOf = (jobs?: JsonValue): string[] =>
      listOf(jobs).flatMap((job) => textOf(listOf(job)[1]) ?? []);
    const queue = await this.json('/queue');
    return { running: idsOf(queue.queue_running), waiting: idsOf(queue.queue_pending) };
  }

  /** The pictures that these nodes of a finished job wrote. It throws the reason if there are none. */
  async outputs(jobId: string, savers: string[]): Promise<OutputFile[]> {
    const job = objectOf((await this.json(`/history/${encodeURIComponent(jobId)}`))[jobId]);
    const files = savers
      .flatMap((id) => objectsOf(objectOf(objectOf(job?.outputs)?.[id])?.images))
      .map(({ filename, subfolder, type }) => ({
        filename: textOf(filename) ?? '',
        subfolder: textOf(subfolder) ?? '',
        type: textOf(type) ?? 'output',
      }));
    if (files.length > 0) return files;
    throw new PentimentoError('CONFLICT', failureOf(job));
  }

  async download(file: OutputFile): Promise<Buffer> {
    const { status, bytes } = await this.send(`/view?${new URLSearchParams(file).toString()}`);
    if (status === 200) return bytes;
    throw new PentimentoError('CONFLICT', `ComfyUI no longer has the picture ${file.filename}.`);
  }

  async cancel(jobIds: string[]): Promise<void> {
    await this.send('/queue', JSON.stringify({ delete: jobIds }));
    // Older versions interrupt whichever job is running, even if it is not the one named.
    const running = (await this.jobs()).running.find((id) => jobIds.includes(id));
    if (running) await this.send('/interrupt', JSON.stringify({ prompt_id: running }));
  }

  /** Only progress comes this way, so nothing is lost while the socket is down. */
  async listen(): Promise<void> {
    const { WebSocket } = await import('ws');
    this.socket ??= new WebSocket(`${this.url}/ws?clientId=${CLIENT_ID}`, {
      handshakeTimeout: TIMEOUT_MS,
    })
      .on('message', (message: Buffer, isBinary) => {
        const { type, data } = (isBinary ? undefined : objectOf(message.toString())) ?? {};
        const { prompt_id, value, max } = objectOf(data) ?? {};
        const share = (numberOf(value) ?? 0) / (numberOf(max) || 1);
        if (type === 'progress') this.progress = { jobId: textOf(prompt_id), share };
      })
      .on('error', () => undefined)
      .on('close', () => (this.socket = undefined));
  }

  onModuleDestroy(): void {
    this.socket?.terminate();
  }

  private async json(path: string, body?: string | FormData): Promise<JsonObject> {
    const { status, bytes } = await this.send(path, body);
    const reply = objectOf(bytes.toString());
    if (reply && (status === 200 || 'node_errors' in reply)) return reply;
    throw new PentimentoError(
      'UNAVAILABLE',
      `${this.url} answered HTTP ${status}, and not as ComfyUI does; check ComfyUI's log, and PENTIMENTO_COMFYUI_URL.`,
    );
  }

  private async send(
    path: string,
    body?: string | FormData,
  ): Promise<{ status: number; bytes: Buffer }> {
    const { url } = this;
    try {
      const response = await fetch(url + path, {
        method: body === undefined ? 'GET' : 'POST',
        headers: typeof body === 'string' ? { 'content-type': 'application/json' } : {},
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return { status: response.status, bytes: await bodyOf(response) };
    } catch (error) {
      if (error instanceof PentimentoError) throw error;
      const reason = codeOf((error as Error).cause) ?? messageOf(error);
      throw new PentimentoError(
        'UNAVAILABLE',
        `ComfyUI does not answer at ${url} (${reason}); start it, or correct PENTIMENTO_COMFYUI_URL.`,
      );
    }
  }
}
