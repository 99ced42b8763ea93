#!/usr/bin/env node
import { keepThreadPoolAwake } from './platform/common/thread-pool.js';

keepThreadPoolAwake();
const { run } = await import('./cli/program.js');
await run(process.argv);
