import { useContext } from 'preact/hooks';
import { Button } from '../controls/button.js';
import { OpenImport } from '../import/import-drop-zone.js';

export function GettingStarted({ title, sessionId }: { title: string; sessionId: string }) {
  return (
    <section class="getting-started">
      <div class="drop-target">
        <h2>{title}</h2>
        <p class="quiet">
          Drop pictures or a whole folder anywhere on this page. Prompts and settings are read from
          the files.
        </p>
        <Button kind="primary" label="Import pictures" onClick={useContext(OpenImport)} />
      </div>
      <dl>
        <dt>From a terminal</dt>
        <dd>
          <code>pentimento import ./output --session {sessionId}</code>
        </dd>
        <dt>From a program</dt>
        <dd>
          <code>POST /api/v1/sessions/{sessionId}/iterations</code>
        </dd>
        <dt>From an agent</dt>
        <dd>
          <code>record-iteration</code> at <code>{location.origin}/mcp</code>
        </dd>
      </dl>
    </section>
  );
}
