import { win32 } from 'node:path';
import { Injectable } from '@nestjs/common';
import { filePathOf } from '../../generators/recipe.js';
import { type RunnableGraph, StoredGraph } from '../../generators/rewriting/stored-graph.js';
import { storableFileName } from '../../generators/storable.js';
import type { ImageFacts } from '../../images/image.js';
import { OriginalsService } from '../../images/originals.service.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import type { JsonObject } from '../../platform/text/json.js';
import type { Session } from '../../sessions/entities/session.entity.js';
import type { Iteration, LinkedInput } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SidecarsRepository } from '../../sessions/iterations/sidecars.repository.js';
import { ComfyUiClient } from './comfyui-client.service.js';
import { planRuns, type RunValues } from './plan-runs.js';

const WITHOUT_WORKFLOW =
  "A changed input was not found in the editor's workflow, so the results hold only the graph that ran.";

/** Makes the graphs that a rerun queues, from an iteration's stored file. */
@Injectable()
export class RunPreparer {
  constructor(
    private readonly comfyUi: ComfyUiClient,
    private readonly iterations: IterationsService,
    private readonly sidecars: SidecarsRepository,
    private readonly originals: OriginalsService,
  ) {}

  async prepare(
    session: Session,
    iteration: Iteration,
    changes: JsonObject,
  ): Promise<{ graphs: RunnableGraph[]; savers: string[]; warnings: string[] }> {
    const { graph, planned } = await this.plan(session, iteration, changes);
    const { values: uploaded, warnings } = await this.upload(graph, iteration.inputs);
    const graphs = planned.map((values) => graph.write([...uploaded, ...values]));
    if (graph.text.workflow && !graphs[0]?.workflow) warnings.push(WITHOUT_WORKFLOW);
    return { graphs, savers: graph.savers, warnings };
  }

  private async plan(
    session: Session,
    { index, image, source }: Iteration,
    changes: JsonObject,
  ): Promise<{ graph: StoredGraph; planned: RunValues[] }> {
    const original = image && (await this.originals.read(image));
    const sidecars = await this.sidecars.find(session.key, index);
    const path = filePathOf({ source });
    let reason = 'its file does not hold the graph that ComfyUI ran';
    try {
      const graph = original && StoredGraph.read(original.bytes, sidecars, path);
      if (graph) return { graph, planned: await planRuns(graph, changes) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      reason = 'its graph is too large to follow';
    }
    throw invalid(
      `Iteration ${index} cannot be rerun, as ${reason}; take its recipe to the generator instead.`,
    );
  }

  /** Gives ComfyUI the pictures that the graph loads. `values` has the new names that they got. */
  private async upload(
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
