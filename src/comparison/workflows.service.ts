import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { filePathOf } from '../generators/recipe.js';
import type { ImageFacts } from '../images/image.js';
import { OriginalsService } from '../images/originals.service.js';
import { Semaphore } from '../platform/concurrency/semaphore.js';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { SidecarsRepository } from '../sessions/iterations/sidecars.repository.js';
import { SessionsService } from '../sessions/sessions.service.js';
import type { WorkflowDiff } from './diff/workflow-diff.js';
import type { SessionIteration } from './iteration-pair.js';
import { WorkerPool } from './worker-pool.service.js';

const MIB = 1024 * 1024;
const MAX_BYTES_IN_FLIGHT = 32 * MIB;
const MAX_WAITING_FILES = 2_000;
/** The memory that a cache entry takes besides its text. */
const ENTRY_BYTES = 300;
/** Civitai and Tensor.Art run ComfyUI. Other programs' files are not opened to look for a graph. */
const GRAPH_GENERATORS = new Set(['comfyui', 'invokeai', 'civitai', 'tensorart']);

/**
 * Compares the graphs in two iterations' stored files. Nothing is kept but a cache in memory, so
 * every iteration is read by the current readers, whichever version recorded it.
 */
@Injectable()
export class WorkflowsService {
  private readonly semaphore = new Semaphore(MAX_BYTES_IN_FLIGHT, MAX_WAITING_FILES);
  private readonly graphs = new LRUCache<string, string, () => Promise<string>>({
    maxSize: 16 * MIB,
    sizeCalculation: (json) => json.length + ENTRY_BYTES,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: read }) => read(),
  });
  private readonly diffs = new LRUCache<string, WorkflowDiff>({
    maxSize: 4 * MIB,
    sizeCalculation: (diff) => JSON.stringify(diff).length + ENTRY_BYTES,
  });

  constructor(
    private readonly originals: OriginalsService,
    private readonly sessions: SessionsService,
    private readonly sidecars: SidecarsRepository,
    private readonly pool: WorkerPool,
  ) {}

  /** Undefined unless both have a graph. A file that cannot be read gives a warning, not an error. */
  async diff(from: SessionIteration, to: SessionIteration): Promise<WorkflowDiff | undefined> {
    const [oldImage, newImage] = [imageWithGraph(from), imageWithGraph(to)];
    if (!oldImage || !newImage) return undefined;
    const key = `${keyOf(from, oldImage)}\0${keyOf(to, newImage)}`;
    const cached = this.diffs.get(key);
    if (cached) return cached;
    try {
      const embedded = await Promise.all([
        this.embeddedGraph(from, oldImage),
        this.embeddedGraph(to, newImage),
      ]);
      const old = embedded[0] || (await this.sidecarGraph(from));
      const current = old && (embedded[1] || (await this.sidecarGraph(to)));
      if (!current) return undefined;
      const diff = await this.pool.run('diffGraphs', old, current);
      // Only graphs read from the images are cached, because a sidecar can be replaced.
      if (embedded.every(Boolean)) this.diffs.set(key, diff);
      return diff;
    } catch (error) {
      if (!(error instanceof PentimentoError)) throw error;
      return { warnings: [`The workflows were not compared. ${error.message}`] };
    }
  }

  private embeddedGraph(iteration: SessionIteration, image: ImageFacts): Promise<string> {
    const read = (): Promise<string> =>
      this.semaphore.run(Math.max(image.byteLength, MIB), async () => {
        const { bytes } = await this.originals.read(image);
        return this.pool.run('readGraph', { name: filePathOf(iteration), bytes }, []);
      });
    return this.graphs.forceFetch(keyOf(iteration, image), { context: read });
  }

  private async sidecarGraph(iteration: SessionIteration): Promise<string> {
    const { key } = await this.sessions.get(iteration.sessionId);
    const sidecars = await this.sidecars.find(key, iteration.index);
    const image = { name: filePathOf(iteration), bytes: new Uint8Array() };
    return sidecars.length > 0 ? this.pool.run('readGraph', image, sidecars) : '';
  }
}

function imageWithGraph({ source, image }: SessionIteration): ImageFacts | null {
  return GRAPH_GENERATORS.has(source?.generator ?? '') ? image : null;
}

/** A graph can have several saving nodes, and the file's name says which one made this picture. */
function keyOf(iteration: SessionIteration, { hash }: ImageFacts): string {
  return hash + (filePathOf(iteration) ?? '');
}
