import { createHook } from 'node:async_hooks';
import { expect, it, jest } from '@jest/globals';
import { keepThreadPoolAwake } from './thread-pool.js';

it('gives the thread pool a job each second, and keeps no process alive', () => {
  jest.useFakeTimers();
  const jobs = [];
  const hook = createHook({ init: (_, type) => jobs.push(type) }).enable();
  try {
    expect(keepThreadPoolAwake().hasRef()).toBe(false);
    jest.advanceTimersByTime(2000);
  } finally {
    hook.disable();
    jest.useRealTimers();
  }
  expect(jobs.filter((type) => type === 'FSREQCALLBACK')).toHaveLength(2);
});
