import { statusText } from '../../library/folders/folder-status.js';
import type { FolderDto, FolderListDto } from '../../library/folders/folder.dto.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { absolutePath } from '../../platform/files/absolute-path.js';
import { command } from '../command.js';
import { type ImportFlags, sortingCommand } from '../importing.js';
import { listRemark } from '../iteration-lines.js';
import { paint, printable, warningLine } from '../terminal.js';

const list = command('list', 'list them with their state').replies(async (service) => {
  const data = await service.get<FolderListDto>('/folders');
  const remark = listRemark(data, "No folder is watched; add one with 'pentimento folders add'.");
  return { data, lines: data.items.flatMap(folderLines), remark };
});

const add = sortingCommand('add', 'remember a folder, or change how it is split')
  .argument('<folder>', "the generator's output folder")
  .replies(async (service, folder: string, { split, session }: ImportFlags) => {
    const body = { path: absolutePath(folder), split, session };
    const data = await service.call<FolderDto>('POST', '/folders', body);
    return { data, lines: folderLines(data) };
  });

const remove = command('remove', 'stop watching a folder, and keep what was imported')
  .argument('<folder>', 'its path or its number')
  .replies(async (service, named: string) => {
    const { items } = await service.get<FolderListDto>('/folders');
    const found = items.find(
      ({ id, path }) => String(id) === named || path === absolutePath(named),
    );
    if (!found)
      throw invalid(`'${named}' is not a watched folder; 'pentimento folders' lists them.`);
    const data = await service.call<FolderDto>('DELETE', `/folders/${found.id}`);
    return { data, lines: [printable(`${data.path} is no longer watched.`)] };
  });

export const foldersCommand = command(
  'folders',
  "list, add or remove the folders that 'pentimento serve' keeps watching",
)
  .addCommand(list, { isDefault: true })
  .addCommand(add)
  .addCommand(remove)
  // A word that is no command would otherwise be handed to `list`, as an argument too many.
  .hook('preSubcommand', (folders, chosen) => {
    const [word = 'list'] = folders.args;
    if (word === chosen.name() || word.startsWith('-')) return;
    folders.error(`error: unknown command '${word}'; use list, add <folder> or remove <folder>`);
  });

function folderLines(folder: FolderDto): string[] {
  const { id, path, split, session, problem } = folder;
  const choices = [session && `--session ${session}`, split && `--split ${split}`].filter(Boolean);
  return [
    [paint('yellow', String(id)), printable(path), ...choices].join('  '),
    `    ${statusText(folder)}.`,
    ...(problem ? [`    ${warningLine(problem)}`] : []),
  ];
}
