import { keepThreadPoolAwake } from '../../src/platform/process/thread-pool.js';

keepThreadPoolAwake();
