import { Command } from 'commander';
import { statusText } from '../../library/folders/folder-status.js';
import type { FolderDto, FolderListDto } from '../../library/folders/folder.dto.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { API } from '../../platform/http/api-path.js';
import { JSON_OUTPUT } from '../arguments.js';
import { type ImportFlags, sortingCommand } from '../importing.js';
import type { Service } from '../service.js';
import { paint, printable, warningLine } from '../terminal.js';
import { invalid, type Reply, withReply } from '../with-service.js';

const FOLDERS = `${API}/folders`;

export const foldersCommand = new Command('folders')
  .description("list, add or remove the folders that 'pentimento serve' keeps watching")
  .addCommand(
    new Command('list')
      .description('list them with their state')
      .option(...JSON_OUTPUT)
      .action(withReply(list)),
    { isDefault: true },
  )
  .addCommand(
    sortingCommand('add')
      .description('remember a folder, or change how it is split')
      .argument('<folder>', "the generator's output folder")
      .option(...JSON_OUTPUT)
      .action(withReply(add)),
  )
  .addCommand(
    new Command('remove')
      .description('stop watching a folder, and keep what was imported')
      .argument('<folder>', 'its path or its number')
      .option(...JSON_OUTPUT)
      .action(withReply(remove)),
  );

async function list(service: Service): Promise<Reply> {
  const data = await service.get<FolderListDto>(FOLDERS);
  const remark =
    data.items.length > 0 ? '' : "No folder is watched; add one with 'pentimento folders add'.";
  return { data, lines: data.items.flatMap(folderLines), remark };
}

async function add(
  service: Service,
  folder: string,
  { split, session }: ImportFlags,
): Promise<Reply> {
  const data = await service.call<FolderDto>('POST', FOLDERS, {
    path: absolutePath(folder),
    split,
    session,
  });
  return { data, lines: folderLines(data) };
}

async function remove(service: Service, named: string): Promise<Reply> {
  const { items } = await service.get<FolderListDto>(FOLDERS);
  const folder = items.find(({ id, path }) => String(id) === named || path === absolutePath(named));
  if (!folder)
    throw invalid(`'${named}' is not a watched folder; 'pentimento folders' lists them.`);
  const data = await service.call<FolderDto>('DELETE', `${FOLDERS}/${folder.id}`);
  return { data, lines: [printable(`${data.path} is no longer watched.`)] };
}

function folderLines(folder: FolderDto): string[] {
  const { id, path, split, session, problem } = folder;
  const choices = [session && `--session ${session}`, split && `--split ${split}`].filter(Boolean);
  return [
    [paint('yellow', String(id)), printable(path), ...choices].join('  '),
    `    ${statusText(folder)}.`,
    ...(problem ? [`    ${warningLine(problem)}`] : []),
  ];
}
