import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { VERDICTS } from '../../../src/comparison/many/captions.js';
import { clientCaptions, shareableCaptions } from '../../../src/comparison/many/client-captions.js';
import { download } from '../api/download.js';
import { Button } from '../controls/button.js';
import { Dialog } from '../controls/dialog.js';
import { useSubmit } from '../session/use-submit.js';
import { manyPath } from './iteration-ids.js';
import type { Lineup } from './use-lineup.js';

interface Props {
  sessionId: string;
  lineup: Lineup;
  onClose: () => void;
}

const FILES = [
  { part: '/image', extension: 'png', name: 'Sheet', title: 'One picture of them all' },
  {
    part: '/html',
    extension: 'html',
    name: 'HTML',
    title: 'A page with a slider that opens offline',
  },
] as const;

/** The line-up as a file for a client, with the captions that the user chooses. */
export function DownloadDialog({ sessionId, lineup, onClose }: Props) {
  const { items } = lineup;
  const offered = [
    ...shareableCaptions(lineup),
    ...VERDICTS.filter((name) => items.some((item) => name in item)),
  ];
  const [ticked, setTicked] = useState(() => new Set(clientCaptions(lineup, [])));
  const chosen = offered.filter((name) => ticked.has(name));
  const { submit, isBusy, errorMessage } = useSubmit(onClose);

  function toggle(name: string): void {
    const next = new Set(ticked);
    if (!next.delete(name)) next.add(name);
    setTicked(next);
  }
  function save({ part, extension }: (typeof FILES)[number]): Promise<string> {
    const ids = items.map(({ iterationId }) => iterationId);
    const path = manyPath(sessionId, ids, part, chosen.length > 0 ? chosen : ['none']);
    return download(path, `${sessionId}-comparison.${extension}`);
  }

  return (
    <Dialog title="Download for a client" onClose={onClose}>
      <div class="caption-choices" role="group" aria-label="Captions">
        <p class="quiet">Choose the captions. With none, the pictures have only their numbers.</p>
        {offered.map((name) => (
          <label key={name} class="check">
            <input type="checkbox" checked={ticked.has(name)} onChange={() => toggle(name)} />
            <bdi class="two-lines">{name}</bdi>
          </label>
        ))}
      </div>
      {errorMessage}
      <div class="buttons">
        <Button
          label="No captions"
          disabled={chosen.length === 0}
          onClick={() => setTicked(new Set())}
        />
        {FILES.map((file) => (
          <Button
            key={file.part}
            kind="primary"
            icon={Download}
            label={file.name}
            title={file.title}
            disabled={isBusy}
            onClick={() => submit(() => save(file))}
          />
        ))}
      </div>
    </Dialog>
  );
}
