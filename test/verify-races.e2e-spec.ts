import { describe, expect, it } from '@jest/globals';
import { importBuilt } from './support/built.js';

/** Verifies a store of one image, which is unused at first and then as `later` says. */
async function orphansWhen(later) {
  const file = { key: 'aa/aa', hash: 'aa', isPartial: false };
  let use = {};
  const imageUse = { held: () => [], findUses: async () => new Map([[file.hash, use]]) };
  const blobs = {
    async has() {
      use = later;
      return true;
    },
  };
  const released = { withoutRemoval: (work) => work() };
  const { VerifyService } = await importBuilt('library/archive/verify.service.js');
  const verifier = new VerifyService(imageUse, { files: () => [[file]] }, blobs, released);
  return (await verifier.verify(true)).counts.orphaned;
}

describe('VerifyService', () => {
  it('reports an image that stays unused', async () => {
    expect(await orphansWhen({})).toBe(1);
  });

  it.each(['leased', 'held', 'released'])(
    'does not report one that is recorded again meanwhile, and is %s',
    async (state) => expect(await orphansWhen({ [state]: true })).toBe(0),
  );
});
