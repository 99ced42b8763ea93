import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { renderSvg } from '../../images/drawing/render-svg.js';
import { inspectImage } from '../../images/formats/inspect-image.js';
import type { InspectedImage } from '../../images/image.js';
import { Settings } from '../../platform/config/settings.js';
import { READ_FIELDS } from '../../sessions/curation/amendment.js';
import type { IterationDraft } from '../../sessions/iterations/iteration.js';
import { LabelsRepository } from '../../sessions/labels/labels.repository.js';
import { RevisionsService } from '../../sessions/revisions.service.js';
import { SessionWriter } from '../../sessions/session-writer.service.js';
import { SessionsRepository } from '../../sessions/sessions.repository.js';
import { LibraryService } from '../../sessions/storage/library.service.js';
import {
  DEMO_CURRENT_INDEX,
  DEMO_ITERATIONS,
  DEMO_LABEL,
  DEMO_NAME,
  DEMO_SESSION_ID,
  type DemoIteration,
} from './demo-session.js';
import { drawScene } from './draw-scene.js';

const MINUTE_MS = 60_000;

/** Gives a brand-new library its demo session. Once deleted, it does not come back. */
@Injectable()
export class DemoService implements OnApplicationBootstrap {
  constructor(
    private readonly settings: Settings,
    private readonly library: LibraryService,
    private readonly writer: SessionWriter,
    private readonly sessions: SessionsRepository,
    private readonly revisions: RevisionsService,
    private readonly labels: LabelsRepository,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.library.whenNew(async () => {
      if (this.settings.demo) await this.record();
    });
  }

  private async record(): Promise<void> {
    const drawn = await Promise.all(
      DEMO_ITERATIONS.map(async (iteration) => {
        const png = await renderSvg(drawScene({ ...iteration, prompt: describe(iteration) }));
        return { iteration, image: await inspectImage(png) };
      }),
    );
    const drafts = drawn.map(({ iteration, image }, index) => ({
      ...iteration,
      ...lineageOf(iteration, drawn[iteration.parentIndex ?? -1]?.image),
      timestamp: new Date(Date.now() - (drawn.length - index) * MINUTE_MS),
      source: null,
      // The drawings hold no metadata, so a reread would otherwise empty these.
      given: [...READ_FIELDS],
      image: image.facts,
    }));

    const options = { action: null, createSession: true, images: drawn.map(({ image }) => image) };
    await this.writer.write(DEMO_SESSION_ID, options, async (write) => {
      // Another replica, or a first start that was cut short, may have got here already.
      if (!write.sessionCreated) return;
      await this.revisions.append(write, drafts, DEMO_CURRENT_INDEX);
      await this.labels.put({ ...DEMO_LABEL, sessionKey: write.session.key });
      await this.sessions.update(write.session, { name: DEMO_NAME });
    });
  }
}

/** An edit shows what its source showed, changed as it says. */
function describe({ prompt, operation, parentIndex }: DemoIteration): string {
  const source = operation === 'edit' ? DEMO_ITERATIONS[parentIndex ?? -1] : undefined;
  return source ? `${describe(source)}. ${prompt}` : prompt;
}

function lineageOf(
  { operation, parentIndex }: DemoIteration,
  parent?: InspectedImage,
): Pick<IterationDraft, 'parentBy' | 'inputs'> {
  if (!parent || parentIndex === null) return {};
  if (operation !== 'edit') return { parentBy: 'given' };
  const source = { fileName: null, imageHash: parent.facts.hash, index: parentIndex };
  return { parentBy: 'source', inputs: [{ role: 'source', ...source }] };
}
