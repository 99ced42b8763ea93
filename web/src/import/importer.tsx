import { type ComponentChildren, createContext } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { asError } from '../api/use-load.js';
import { droppedFiles, type NamedFile } from './dropped-files.js';
import { ImportDialog } from './import-dialog.js';

export const OpenImport = createContext<(() => void) | undefined>(undefined);

/** Lets the whole page take a drop. */
export function Importer({
  sessionId,
  children,
}: {
  sessionId?: string;
  children: ComponentChildren;
}) {
  const [chosen, setChosen] = useState<{ files: NamedFile[]; fault?: string }>();
  const [isOver, setOver] = useState(false);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const listen = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        if (type !== 'dragleave' || !event.relatedTarget) act(event.dataTransfer);
      };
      addEventListener(type, listener, listening);
    };
    // A browser refuses a drop on an element that has just been entered, unless it accepts that too.
    listen('dragenter', () => setOver(true));
    listen('dragover', () => setOver(true));
    listen('dragleave', () => setOver(false));
    listen('drop', (transfer) => {
      setOver(false);
      droppedFiles(transfer).then(
        (files) => setChosen({ files }),
        (cause: unknown) => setChosen({ files: [], fault: asError(cause).message }),
      );
    });
    return () => listening.abort();
  }, []);

  return (
    <OpenImport.Provider value={() => setChosen({ files: [] })}>
      {children}
      {isOver && <div class="drop-veil">Drop to import</div>}
      {chosen && (
        <ImportDialog
          {...chosen}
          sessionId={sessionId}
          onFiles={(files) => setChosen({ files })}
          onClose={() => setChosen(undefined)}
        />
      )}
    </OpenImport.Provider>
  );
}
