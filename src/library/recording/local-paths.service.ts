import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { Injectable } from '@nestjs/common';
import { type Caller, refuseHeldKey } from '../../platform/auth/caller.js';
import { Settings } from '../../platform/config/settings.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';

/** Decides which files of this machine a caller may have the service read. */
@Injectable()
export class LocalPaths {
  constructor(private readonly settings: Settings) {}

  /** The path to open. The refusal is the same whether or not the file exists. */
  async permitted(path: string, caller: Pick<Caller, 'isLocal' | 'heldTo'>): Promise<string> {
    refuseHeldKey(caller, "use the server's paths");
    if (!isAbsolute(path)) {
      throw invalid(`'${path}' must be an absolute path.`);
    }
    if (caller.isLocal) return path;

    const [real, ...roots] = await Promise.all(
      [path, ...this.settings.importRoots].map(withoutLinks),
    );
    if (real && roots.some((root) => isWithin(root, real))) return real;
    throw new PentimentoError(
      'FORBIDDEN',
      'Over HTTP the service reads only files under PENTIMENTO_IMPORT_ROOTS; send the file itself instead.',
    );
  }
}

/** `realpath`, also for a path whose last parts do not exist. */
async function withoutLinks(path: string): Promise<string> {
  const absolute = resolve(path);
  const parent = resolve(absolute, '..');
  return realpath(absolute).catch(async () =>
    parent === absolute
      ? absolute
      : resolve(await withoutLinks(parent), relative(parent, absolute)),
  );
}

export function isWithin(root: string, path: string): boolean {
  const steps = relative(root, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}
