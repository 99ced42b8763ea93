import { keepThreadPoolAwake } from '../../src/common/thread-pool.js';

keepThreadPoolAwake();
