import { expect, it, jest } from '@jest/globals';
import { BackgroundJob } from './background-job.js';

class Job extends BackgroundJob {
  constructor(work) {
    super(60_000, 'It failed');
    Object.assign(this, { work, warn: jest.fn() });
  }
}

it('serves all who ask during a round with one later round', async () => {
  let endFirst;
  const work = jest.fn(async () => undefined);
  work.mockImplementationOnce(() => new Promise((resolve) => (endFirst = resolve)));
  const job = new Job(work);
  await Promise.race([job.run(), new Promise(setImmediate)]);
  const later = [job.run(), job.run()];
  await new Promise(setImmediate);
  expect(work).toHaveBeenCalledTimes(1);
  endFirst();
  await Promise.all(later);
  expect(work).toHaveBeenCalledTimes(2);
});

it('goes on after a failure, but not after a shutdown', async () => {
  const job = new Job(jest.fn(() => Promise.reject(new Error('an outage'))));
  await job.run();
  await job.run();
  await job.onModuleDestroy();
  await job.run();
  expect(job.warn).toHaveBeenCalledTimes(2);
});
