import { createContext, type ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { droppedFiles, joinFiles, type ChosenFile } from './dropped-files.js';
import { ImportDialog } from './import-dialog.js';

export const OpenImport = createContext<(() => void) | undefined>(undefined);

/** Lets the whole page take a drop, unless a part of it has taken the drop for itself. */
export function ImportDropZone({
  sessionId,
  children,
}: {
  sessionId?: string;
  children: ComponentChildren;
}) {
  /** The files that wait to be imported. Undefined while the dialog is closed. */
  const [files, setFiles] = useState<ChosenFile[]>();
  const [isOver, setOver] = useState(false);
  const add = (more: ChosenFile[]): void => setFiles((earlier = []) => joinFiles(earlier, more));

  useLayoutEffect(() => {
    const listening = new AbortController();
    let isOwnDrag = false;
    addEventListener('dragstart', (event) => (isOwnDrag = !event.defaultPrevented), listening);
    const endDrag = (): void => {
      isOwnDrag = false;
      setOver(false);
    };
    // What was dragged may have left the page by then, and its `dragend` with it.
    for (const type of ['dragend', 'pointerdown']) {
      addEventListener(type, endDrag, listening);
    }
    const listener = (event: DragEvent): void => {
      const { type, relatedTarget, dataTransfer } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      const isTaken = event.defaultPrevented;
      event.preventDefault();
      const isImport = !isOwnDrag && !isTaken;
      if (type === 'dragleave' && relatedTarget) return;
      setOver(isImport && (type === 'dragenter' || type === 'dragover'));
      if (isImport && type === 'drop') void droppedFiles(dataTransfer).then(add);
    };
    // A browser refuses a drop on an element that has just been entered, unless it accepts that too.
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, listener, listening);
    }
    return () => listening.abort();
  }, []);

  return (
    <OpenImport.Provider value={() => setFiles([])}>
      {children}
      {isOver && <div class="drop-veil">Drop to import</div>}
      {files && (
        <ImportDialog
          files={files}
          sessionId={sessionId}
          onAdd={add}
          onClear={() => setFiles([])}
          onClose={() => setFiles(undefined)}
        />
      )}
    </OpenImport.Provider>
  );
}
