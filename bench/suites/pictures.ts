// Search by picture, among pictures that each have a signature and a thumbnail.
import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { SIGNATURE_SIDE } from '../../src/images/thumbnail.js';
import { noise } from '../../test/support/pictures.js';
import { form } from '../../test/support/service.js';
import { median, range, report, timesOf } from '../figures.js';
import { paintedPng } from '../pictures.js';
import { withDatabase, withService } from '../service.js';

const SOUGHT = 10;
const PER_INSERT = 1000;
const SIGNATURE_BYTES = 3 * SIGNATURE_SIDE ** 2;

export async function measure({ engine, libraries, sized, oncePerRun }) {
  const library = await libraries.of(engine, 1000);
  const originals = await oncePerRun('originals', () =>
    Promise.all(range(SOUGHT).map((seed) => paintedPng(seed))),
  );
  const copies = await Promise.all(
    originals.map((image) => sharp(image).resize(400).jpeg().toBuffer()),
  );
  const search = async (service, image) =>
    (await service.post('/search/image', form({ image }))).data;
  await withService({ library }, async (service) => {
    await service.record('sought', ...originals.map((image) => ({ image })));
    while ((await search(service, copies[0])).pending > 0);
  });

  const typical = () =>
    withService({ library }, async (service) => {
      await search(service, copies[0]);
      const times = await timesOf(range(SOUGHT), async (index) => {
        const [first] = (await search(service, copies[index])).items;
        if (first.sessionId !== 'sought' || first.index !== index) {
          throw new Error('A copy was missed.');
        }
      });
      return median(times);
    });

  const size = sized(100_000);
  await addPictures(library, 0, PER_INSERT);
  const small = await typical();
  await addPictures(library, PER_INSERT, size);
  const what = `Search by picture among ${size.toLocaleString('en')}`;
  report(what, 'ms', await typical(), ['Among 1,000', small]);
}

/**
 * Stores what importing pictures of noise would, less their files, as that takes many minutes. Each
 * has a signature of its own, and shares its thumbnail with a thousand others.
 */
function addPictures(library, from, to) {
  return withDatabase(library, async (database) => {
    for (let start = from; start < to; start += PER_INSERT) {
      await database.query(
        `WITH new AS (
           SELECT $1 + n AS index, encode(sha256(int4send($1 + n)), 'hex') AS hash,
             substr($2::bytea, n * ${SIGNATURE_BYTES} + 1, ${SIGNATURE_BYTES}) AS signature
           FROM generate_series(0, ${PER_INSERT - 1}) AS n
         ), model AS (
           SELECT * FROM thumbnails ORDER BY serial LIMIT 1
         ), stored AS (
           INSERT INTO thumbnails (hash, version, signature, picture)
           SELECT new.hash, version, new.signature, $3 FROM new, model
         ), session AS (
           UPDATE sessions SET iteration_count = iteration_count + ${PER_INSERT}
           WHERE id = 'sought' RETURNING key
         ) INSERT INTO iterations
             (session_key, index, prompt, width, height, parameters, timestamp, image_hash, image, erased)
           SELECT key, ${SOUGHT} + index, '', 12, 12, '{}', now(), hash, json_build_object(
             'hash', hash, 'mimeType', 'image/png', 'byteLength', 500, 'width', 12, 'height', 12), false
           FROM new, session`,
        [
          start,
          randomBytes(PER_INSERT * SIGNATURE_BYTES),
          await noise(start, 12, 12).webp().toBuffer(),
        ],
      );
    }
    await database.query('VACUUM ANALYZE');
  });
}
