import { useState } from 'preact/hooks';
import { drafts } from './unsaved.js';

/** Typed text that is not saved yet. The browser keeps it, so it is still there after a reload. */
export function useDraft(name: string): [string | undefined, (text?: string) => void] {
  const [draft, setDraft] = useState(() => drafts.get()[name]);
  return [
    draft,
    (text) => {
      drafts.set({ ...drafts.get(), [name]: text });
      setDraft(text);
    },
  ];
}
