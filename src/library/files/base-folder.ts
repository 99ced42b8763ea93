import { stat } from 'node:fs/promises';
import path, { type PlatformPath } from 'node:path';

/** The base of paths that no folder holds together, such as those on two drives or shares. */
export const NO_COMMON_FOLDER = '';

/** False, too, for a path that cannot be looked at. */
export async function isFolder(target: string | Buffer): Promise<boolean> {
  return (await stat(target).catch(() => undefined))?.isDirectory() ?? false;
}

/** The folder that is imported, given the absolute paths of the files and folders named. */
export async function baseFolderOf(paths: readonly string[]): Promise<string> {
  const folders = paths.map(async (each) => ((await isFolder(each)) ? each : path.dirname(each)));
  return commonFolder(await Promise.all(folders));
}

/** The deepest folder that holds all of some absolute folders. */
export function commonFolder(folders: readonly string[], platform: PlatformPath = path): string {
  return folders.reduce((common, folder) => {
    if (!shareRoot(common, folder, platform)) return NO_COMMON_FOLDER;
    const steps = platform.relative(common, folder).split(platform.sep);
    return platform.resolve(common, ...steps.filter((step) => step === '..'));
  });
}

/** A path from `base` down, with forward slashes. With no base, it starts at its drive or server. */
export function pathBelow(base: string, target: string, platform: PlatformPath = path): string {
  if (base !== NO_COMMON_FOLDER)
    return platform.relative(base, target).replaceAll(platform.sep, '/');
  const { root } = platform.parse(target);
  const steps = [...root.split(/[\\/:?]/), ...target.slice(root.length).split(platform.sep)];
  return steps.filter(Boolean).join('/');
}

function shareRoot(a: string, b: string, platform: PlatformPath): boolean {
  const rootOf = (folder: string): string =>
    platform.join(platform.parse(folder).root, platform.sep).toLowerCase();
  return a !== NO_COMMON_FOLDER && rootOf(a) === rootOf(b);
}
