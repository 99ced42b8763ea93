import { expect, it } from '@jest/globals';
import { BatchBuffers } from './batch-buffers.js';

const borrow = (buffers, bytes) => buffers.use(bytes, (buffer) => Promise.resolve(buffer));

it('reuses a buffer, but never one that is in use or whose work failed', async () => {
  const buffers = new BatchBuffers(100);
  const first = await borrow(buffers, 80);
  const failing = buffers.use(100, async (buffer) => {
    expect(buffer).toBe(first);
    expect(await borrow(buffers, 80)).not.toBe(first);
    throw new Error('The disk is full.');
  });
  await expect(failing).rejects.toThrow('The disk is full.');
  expect(await borrow(buffers, 80)).not.toBe(first);
});

it.each([50, 101])('lends nothing for %i bytes of 100', async (bytes) => {
  expect(await borrow(new BatchBuffers(100), bytes)).toBeUndefined();
});
