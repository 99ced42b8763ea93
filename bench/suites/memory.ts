// Reads /proc, so it runs on Linux only.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newLibrary } from '../../test/support/library.js';
import { png } from '../../test/support/pictures.js';
import { form, startService } from '../../test/support/service.js';
import { median, note, range, report, timed } from '../figures.js';
import { call } from '../http.js';
import { importFolder, writeOutputFolder } from '../import-folder.js';
import { generated, paintedPng } from '../pictures.js';
import { pick, promptAt, randomFrom, references } from '../prompts.js';

export const maxRuns = 1;

const LIMITS_MB = { embedded: 600, server: 450 };

function megabytes(pid, field) {
  const [, kibibytes] = new RegExp(`${field}:\\s*(\\d+)`).exec(
    readFileSync(`/proc/${pid}/status`, 'utf8'),
  );
  return (kibibytes * 1024) / 1e6;
}

export async function measure({ engine, prompts, sized }) {
  const count = sized(100_000);
  const library = await newLibrary({ embedded: engine === 'embedded' });
  const large = await Promise.all([
    paintedPng(1, 2000),
    paintedPng(2, 2000),
    paintedPng(3),
    paintedPng(4),
  ]);
  const tiny = await png(1, 16, 16);
  const folder = join(library.dataDir, 'output');
  // One file in 500 is of full size, which keeps the folder to a gigabyte.
  await writeOutputFolder(folder, count, prompts, (turn) =>
    turn % 500 === 0 ? large[(turn / 500) % large.length] : tiny,
  );

  const service = await startService({ library });
  try {
    await importAndSoak(service, folder, LIMITS_MB[engine], {
      count,
      prompts,
      large,
      seconds: sized(600),
    });
  } finally {
    await service.stop();
    await library.remove();
  }
}

async function importAndSoak(service, folder, limitMb, { count, prompts, large, seconds }) {
  const limit = ['The limit', limitMb];
  note(`Importing ${count}`, 's', (await timed(() => importFolder(service, folder, count))) / 1000);
  report('Peak memory while importing', 'MB', megabytes(service.pid, 'VmHWM'), limit, { most: 1 });

  const samples = [];
  const sampler = setInterval(() => samples.push(megabytes(service.pid, 'VmRSS')), 500).unref();
  await soak(service, Date.now() + 1000 * seconds, { count, prompts, large });
  clearInterval(sampler);
  report('Peak memory by the end of the soak', 'MB', megabytes(service.pid, 'VmHWM'), limit, {
    most: 1,
  });
  const fifth = Math.ceil(samples.length / 5);
  report(
    "Memory in the soak's last fifth",
    'MB',
    median(samples.slice(-fifth)),
    ['Its second fifth', median(samples.slice(fifth, 2 * fifth))],
    { most: 1.05 },
  );
}

/** Two callers read without pause, while a third uploads, previews, compares and deletes pictures. */
async function soak(service, deadline, { count, prompts, large }) {
  const random = randomFrom(3);
  const api = `${service.url}/api/v1`;
  const asked = references(prompts, 5000, 3).map(encodeURIComponent);
  const place = () => Math.floor(random() * (count - 1));
  const pair = (first) => `iterationIndex1=${first}&iterationIndex2=${first + 1}`;
  const reads = [
    () => `sessions/imported/resolve?reference=${pick(asked, random)}`,
    () => `search?q=${pick(asked, random)}`,
    () => `sessions/imported/compare?${pair(place())}`,
    () =>
      `sessions/imported/iterations?cursor=${Buffer.from(String(place())).toString('base64url')}`,
  ];
  const reader = async () => {
    while (Date.now() < deadline) await call(`${api}/${pick(reads, random)()}`);
  };
  const artist = async () => {
    for (let turn = 0; Date.now() < deadline; turn++) {
      for (const side of range(2)) {
        const image = generated(
          large[(turn + side) % large.length],
          promptAt(prompts, turn),
          2 * turn + side,
        );
        await service.post('/sessions/soak/iterations', form({ image }));
      }
      for (const path of [
        'iterations/0/image?maxSize=512',
        `compare?${pair(0)}`,
        `compare/visual?${pair(0)}`,
      ]) {
        await call(`${api}/sessions/soak/${path}`);
      }
      await service.delete('/sessions/soak?permanent=true');
    }
  };
  await Promise.all([reader(), reader(), artist()]);
}
