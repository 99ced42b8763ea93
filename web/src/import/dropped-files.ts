export interface NamedFile {
  /** With its folders, which tell `a/1.txt` from `b/1.txt`. */
  name: string;
  file: File;
}

/** Without a `file` if the browser could not open it. */
export type ChosenFile = NamedFile | { name: string; file?: undefined };

export const pickedFiles = (files: FileList | null): NamedFile[] =>
  Array.from(files ?? [], (file) => ({ name: file.webkitRelativePath || file.name, file }));

async function filesUnder(entry: FileSystemEntry): Promise<ChosenFile[]> {
  const name = entry.fullPath.slice(1);
  const found: ChosenFile[][] = [];
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return [{ name, file }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A reader gives a folder's entries a hundred at a time.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (entries.length === 0) return found.flat();
      found.push(...(await Promise.all(entries.map(filesUnder))));
    }
  } catch {
    return [...found.flat(), { name }];
  }
}

export async function droppedFiles(transfer: DataTransfer): Promise<ChosenFile[]> {
  const reading = Array.from(transfer.items).map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry) return filesUnder(entry);
    // A picture dragged out of another page is a file that lies in no folder.
    const file = item.getAsFile();
    return file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(reading)).flat();
}

/** Both lists, with a file that was chosen twice listed once. */
export function joinFiles(earlier: ChosenFile[], later: ChosenFile[]): ChosenFile[] {
  const keyOf = ({ name, file }: ChosenFile): string =>
    [name, file?.size, file?.lastModified].join();
  const again = new Set(later.map(keyOf));
  return [...earlier.filter((each) => !again.has(keyOf(each))), ...later];
}
