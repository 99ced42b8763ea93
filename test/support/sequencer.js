import { readFileSync } from 'node:fs';
import Sequencer from '@jest/test-sequencer';

const STARTS_PROCESSES = /spawnService|aSpawnedService|crashRounds|describeWith/;

/** With no timings from an earlier run, Jest goes by size, and a slow file may start last. */
export default class SlowFilesFirst extends Sequencer {
  async sort(tests) {
    const sorted = await super.sort(tests);
    const slow = sorted.filter(({ path }) => STARTS_PROCESSES.test(readFileSync(path, 'utf8')));
    return [...new Set([...slow, ...sorted])];
  }
}
