import { win32 } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { StoredGraph } from '../../generators/rewriting/stored-graph.js';
import { storableFileName } from '../../generators/storable.js';
import type { ImageFacts } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import type { LinkedInput } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { ComfyUiClient } from './comfyui-client.service.js';
import type { RunValues } from './plan-runs.js';

/** Gives ComfyUI the pictures that a graph loads, as far as the library has them. */
@Injectable()
export class InputUploads {
  constructor(
    private readonly comfyUi: ComfyUiClient,
    private readonly iterations: IterationsService,
    private readonly originals: OriginalsService,
  ) {}

  /** `values` has the names that ComfyUI gave them, where those are not the graph's. */
  async upload(
    graph: StoredGraph,
    inputs: LinkedInput[],
  ): Promise<{ values: RunValues; warnings: string[] }> {
    const values: RunValues = [];
    const warnings: string[] = [];
    for (const { id, fileHash, values: own } of graph.feeding) {
      const path = own.image;
      // A node that loads from a path or an address does not look among the uploads.
      if (typeof path !== 'string' || win32.isAbsolute(path) || path.includes('://')) continue;
      const name = storableFileName(path);
      const input =
        inputs.find(({ imageHash }) => imageHash === fileHash) ??
        inputs.find(({ fileName }) => fileName === name);
      const image = input && (await this.pictureOf(input));
      if (!image || image.hash !== (fileHash ?? image.hash)) continue;
      if (input.matchedBy === 'name')
        warnings.push(`The input picture ${name} was found by its name only.`);
      const given = await this.comfyUi.upload(name, await this.originals.read(image));
      if (given !== path)
        values.push([graph.slotOf([{ id, name: 'image' }]), JSON.stringify(given)]);
    }
    return { values, warnings };
  }

  private async pictureOf({ image, sessionId, index }: LinkedInput): Promise<ImageFacts | null> {
    if (image || sessionId === null || index === null) return image;
    return (await this.iterations.findBySessionId(sessionId, [index])).get(index)?.image ?? null;
  }
}
