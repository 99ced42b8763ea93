// Fills a library through the product's own services: the session "big" with up to 100,000
// iterations, then sessions of 1,000. None has an image. Its orders come as JSON on stdin.
import { json } from 'node:stream/consumers';
import { DataSource } from 'typeorm';
import { parseSettings } from '../dist/config/parse-settings.js';
import { createApp } from '../dist/server/create-app.js';
import { RevisionsService } from '../dist/sessions/revisions.service.js';
import { SessionWriter } from '../dist/sessions/session-writer.service.js';
import { range } from './figures.js';
import { promptAt } from './prompts.js';

const BATCH = 1000;
const BIG = 100_000;

const { prompts, size } = await json(process.stdin);
const app = await createApp(parseSettings(process.env));
const [writer, revisions] = [app.get(SessionWriter), app.get(RevisionsService)];

async function append(start) {
  const sessionId = start < BIG ? 'big' : `session-${start / BATCH}`;
  await writer.write(sessionId, { createSession: true }, (write) => {
    const drafts = range(Math.min(BATCH, size - start)).map((offset) => {
      const [position, index] = [start + offset, write.session.iterationCount + offset];
      return {
        prompt: promptAt(prompts, position),
        dimensions: { width: 1024, height: 1024 },
        parameters: {
          seed: position * 7919,
          steps: 20 + (position % 4),
          cfgScale: 7,
          model: `model-${position % 12}`,
        },
        timestamp: new Date(Date.UTC(2025, 0) + position * 30_000),
        parentIndex: index === 0 ? null : index - 1,
        source: null,
        image: null,
      };
    });
    return revisions.append(write, drafts);
  });
}

for (let start = 0; start < size; start += BATCH) await append(start);
// What autovacuum does within a minute, and must not be doing while the clock runs.
if (process.env.DATABASE_URL) await app.get(DataSource).query('VACUUM ANALYZE');
await app.close();
