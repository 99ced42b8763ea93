import { ImageUp, Search } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../src/platform/limits.js';
import { Form } from '../controls/form.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { pictureSearchUrl, searchUrl } from '../routes.js';
import { keepPicture } from './picture-results.js';

const TYPING_PAUSE_MS = 200;
const ONLY_A_SESSION = /^session:\S+ $/;

/**
 * The input is uncontrolled and the URL follows it, so a late render cannot drop a typed letter.
 */
export function SearchBox({ q }: { q: string }) {
  const { route, url } = useLocation();
  const field = useRef<HTMLInputElement>(null);
  const typing = useRef<{ timer?: ReturnType<typeof setTimeout>; sent?: string }>({}).current;
  const [isOver, setOver] = useState(false);
  useShortcuts({ '/': () => field.current?.focus() });

  // Only a URL that came from elsewhere, such as Back or a filter, is written into the field.
  useLayoutEffect(() => {
    if (url === typing.sent || !field.current) return;
    clearTimeout(typing.timer);
    typing.sent = undefined;
    field.current.value = q;
  }, [url, q, typing]);
  const isOpenedToSearch = useRef(ONLY_A_SESSION.test(q));
  useLayoutEffect(() => {
    if (isOpenedToSearch.current) field.current?.focus();
    return () => clearTimeout(typing.timer);
  }, [typing]);

  function search(): void {
    clearTimeout(typing.timer);
    const text = field.current?.value ?? '';
    const searched = new URLSearchParams(location.search).get('q') ?? '';
    if (text === searched) return;
    typing.sent = searchUrl(text);
    // Refinements replace each other in the history, so that Back is not a replay of the typing.
    route(typing.sent, text !== '' && searched !== '');
  }
  function searchByPicture(event: Event, files?: FileList | null): void {
    const [file] = Array.from(files ?? []);
    if (!file) return;
    event.preventDefault();
    route(pictureSearchUrl(keepPicture(file)));
  }
  function acceptDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  }

  return (
    <Form
      class="search field"
      role="search"
      data-over={isOver}
      onSubmit={search}
      onDragEnter={acceptDrag}
      onDragOver={acceptDrag}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        // A folder is no picture to look for, so it is left for the import.
        const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory;
        if (!isFolder) searchByPicture(event, event.dataTransfer?.files);
      }}
      onPaste={(event) => searchByPicture(event, event.clipboardData?.files)}
    >
      <Search aria-hidden />
      <input
        ref={field}
        type="search"
        aria-label="Search every prompt"
        placeholder={isOver ? 'Drop to find this picture' : 'Words, seed 42, or a picture'}
        maxLength={LIMITS.referenceCharacters}
        onInput={() => {
          clearTimeout(typing.timer);
          typing.timer = setTimeout(search, TYPING_PAUSE_MS);
        }}
      />
      <label class="icon-button" title="Find a picture">
        <ImageUp aria-hidden />
        <input
          type="file"
          accept="image/*"
          class="unseen"
          aria-label="Find a picture"
          onChange={(event) => {
            searchByPicture(event, event.currentTarget.files);
            event.currentTarget.value = '';
          }}
        />
      </label>
    </Form>
  );
}
