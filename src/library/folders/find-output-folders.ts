import { readdir } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { isFolder } from '../files/base-folder.js';
import { isHiddenName } from '../files/file-names.js';
import type { OutputFolderDto } from './folder.dto.js';

/** What each program's own folder is called, and where below it the program saves its pictures. */
const GENERATORS = [
  { generator: 'SwarmUI', name: /swarmui/i, outputs: ['Output'] },
  { generator: 'ComfyUI', name: /comfy/i, outputs: ['output'] },
  { generator: 'Forge', name: /forge/i, outputs: ['outputs', 'output'] },
  {
    generator: 'AUTOMATIC1111',
    name: /^(stable-diffusion-|sd\.)?webui/i,
    outputs: ['outputs', 'output'],
  },
  { generator: 'SD.Next', name: /^(sd\.?next|automatic$)/i, outputs: ['outputs'] },
  { generator: 'Fooocus', name: /fooocus/i, outputs: ['outputs'] },
  { generator: 'InvokeAI', name: /^invoke/i, outputs: ['outputs/images'] },
  {
    generator: 'Stability Matrix',
    name: /^stability.?matrix/i,
    outputs: ['Data/Images', 'Images'],
  },
];
const SYSTEM_FOLDERS = /^(AppData|Library|Windows|node_modules)$/;
/** Keeps the search short in a home that has thousands of folders. */
const MAX_LISTED = 300;

/** The output folders of the generators that are installed within two levels of `home`. */
export async function findOutputFolders(home: string): Promise<OutputFolderDto[]> {
  const found: OutputFolderDto[] = [];
  const queue = [{ folder: home, levels: 2 }];
  // On Windows, portable builds are usually unpacked at the top of the drive.
  if (process.platform === 'win32') queue.push({ folder: parse(home).root, levels: 2 });

  for (let listed = 0; listed < MAX_LISTED; listed++) {
    const next = queue.shift();
    if (!next) break;
    for (const folder of await foldersIn(next.folder)) {
      const program = GENERATORS.find(({ name }) => name.test(basename(folder)));
      const path = await firstFolder(program?.outputs.map((output) => join(folder, output)) ?? []);
      if (program && path) found.push({ path, generator: program.generator });
      // A portable build holds the program one level further down.
      else if (program) queue.unshift({ folder, levels: 1 });
      else if (next.levels > 1) queue.push({ folder, levels: next.levels - 1 });
    }
  }
  return found;
}

async function firstFolder(paths: string[]): Promise<string | undefined> {
  for (const path of paths) if (await isFolder(path)) return path;
  return undefined;
}

async function foldersIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .filter(
      (entry) => !entry.isFile() && !isHiddenName(entry.name) && !SYSTEM_FOLDERS.test(entry.name),
    )
    .map(({ name }) => join(folder, name));
}
