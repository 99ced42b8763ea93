import { range, report } from '../figures.js';
import { downloadRateOf, rateOf } from '../http.js';
import { paintedPng } from '../pictures.js';
import { withBaseline, withService } from '../service.js';
import { liveIndices, usedHistory } from '../used-history.js';

const ORIGINALS = 12;

export async function measure({ engine, prompts, libraries, sized }) {
  const size = sized(100_000);
  const library = await libraries.of(engine, size);
  const history = usedHistory(prompts, size);
  const live = liveIndices(history).filter((index) => history[index + 1]?.erased === false);
  const places = range(5000).map((turn) => live[(turn * 7919) % live.length]);
  const pair = (first) => `compare?iterationIndex1=${first}&iterationIndex2=${first + 1}`;
  const loads = [
    {
      what: 'Resolve by index',
      least: 0.5,
      connections: 16,
      paths: places.map((place) => `big/resolve?reference=${place}`),
    },
    {
      what: 'Compare, `images=none`',
      least: 0.6,
      connections: 16,
      paths: places.map((place) => `big/${pair(place)}&images=none`),
    },
    {
      what: 'Compare, two originals',
      least: 2,
      connections: 4,
      rate: downloadRateOf,
      paths: range(ORIGINALS - 1).map((place) => `originals/${pair(place)}`),
    },
  ];
  const ratesAt = async (url) => {
    const rates = [];
    for (const { paths, connections, rate = rateOf } of loads)
      rates.push(
        await rate(
          url,
          paths.map((path) => `/api/v1/sessions/${path}`),
          connections,
        ),
      );
    return rates;
  };

  const ours = await withService({ library }, async (service) => {
    for (const turn of range(ORIGINALS)) {
      await service.record('originals', { prompt: prompts[turn], image: await paintedPng(turn) });
    }
    return ratesAt(service.url);
  });
  const theirs = await withBaseline('bare-routes.js', [], library.env, ratesAt);

  for (const [turn, { what, least }] of loads.entries())
    report(what, 'req/s', ours[turn], ['Bare route', theirs[turn]], { least });
}
