import { keepThreadPoolAwake } from '../../src/platform/common/thread-pool.js';

keepThreadPoolAwake();
