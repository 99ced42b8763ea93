import { fileURLToPath } from 'node:url';
import { TestEnvironment } from 'jest-environment-node';

const SHORT_LIVED = fileURLToPath(new URL('./short-lived.cjs', import.meta.url));

export default class EndToEndEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    // Node's own `import`, whose modules outlive a test file. Paths start from this folder.
    this.global.importOutsideSandbox = (specifier) => import(specifier);
    const { env } = this.global.process;
    env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(SHORT_LIVED)}`;
  }
}
