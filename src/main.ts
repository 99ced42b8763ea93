#!/usr/bin/env node
import { keepThreadPoolAwake } from './platform/process/thread-pool.js';

keepThreadPoolAwake();
const { run } = await import('./cli/program.js');
await run(process.argv);
