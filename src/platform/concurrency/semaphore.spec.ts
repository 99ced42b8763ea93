import { expect, it } from '@jest/globals';
import { Semaphore } from './semaphore.js';

it('gives up on work that waits too long, and admits what was behind it', async () => {
  const semaphore = new Semaphore(10, 5);
  void semaphore.run(5, () => new Promise(() => undefined));
  const dear = semaphore.run(10, async () => 'dear', AbortSignal.timeout(1));
  const cheap = semaphore.run(5, async () => 'cheap');
  await expect(dear).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await cheap).toBe('cheap');
  expect(semaphore.hasQueue).toBe(false);
});
