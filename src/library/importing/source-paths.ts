import { basename, dirname, relative, sep } from 'node:path';

const MAX_PATH_LENGTH = 1024;

/** Gives the function that tells a file's path below the outermost of `folders` that holds it. */
export function pathsBelow(folders: readonly string[]): (file: string) => string {
  const named = new Set(folders.map((folder) => folder.replace(/(?<=[^:\\/])[\\/]+$/, '')));
  return (file) => {
    let base = dirname(file);
    for (let folder = file; folder !== dirname(folder);) {
      folder = dirname(folder);
      if (named.has(folder)) base = folder;
    }
    return storablePath(relative(base, file).split(sep)) || basename(file);
  };
}

/** An upload's name with its folders. Some clients send a whole path, of which only the name is kept. */
export function uploadedPath(name: string): string {
  const steps = name.split(/[\\/]/);
  const isRelative = !/^([\\/]|[a-z]:)/i.test(name) && !steps.includes('..');
  return storablePath(isRelative ? steps : steps.slice(-1));
}

function storablePath(steps: string[]): string {
  const path = steps.filter((step) => step !== '' && step !== '.').join('/');
  return path.replaceAll('\0', '').normalize().slice(-MAX_PATH_LENGTH).toWellFormed();
}
