import { TestEnvironment } from 'jest-environment-node';

/** Gives tests Node's own `import`, whose modules outlive a test file. Paths start from here. */
export default class EndToEndEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.importOutsideSandbox = (specifier) => import(specifier);
  }
}
