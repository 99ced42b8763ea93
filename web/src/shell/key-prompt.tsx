import { useEffect, useState } from 'preact/hooks';
import { hasStatus } from '../api/api-error.js';
import { apiKey, needsKey, setKey } from '../api/api-key.js';
import { request, SESSIONS, withQuery } from '../api/request.js';
import { asError } from '../api/use-load.js';
import { Form } from '../controls/form.js';
import { Fault } from '../controls/status.js';
import mark from './mark.svg';

const WRONG = 'That key was not accepted.';

export function KeyPrompt() {
  const [text, setText] = useState('');
  const [errorMessage, setErrorMessage] = useState<string>();
  useEffect(() => apiKey.watch(() => needsKey.set(false)), []);

  async function submit(): Promise<void> {
    const key = text.trim();
    try {
      // A header cannot carry anything else, so no key has it.
      if (!/^[!-~]+$/.test(key)) throw new Error(WRONG);
      await request(withQuery(SESSIONS, { limit: 1 }), { key });
      setKey(key);
      needsKey.set(false);
    } catch (cause) {
      setErrorMessage(hasStatus(cause, 401) ? WRONG : asError(cause).message);
    }
  }

  return (
    <main class="key-prompt">
      <Form onSubmit={() => void submit()}>
        <img src={mark} alt="" />
        <h1>This library needs a key</h1>
        <p class="quiet">It is kept in this browser until you choose to forget it.</p>
        <label class="labelled">
          API key
          <input
            class="field"
            type="password"
            autocomplete="current-password"
            autofocus
            required
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <Fault message={errorMessage} />
        <button class="button primary">Open the library</button>
      </Form>
    </main>
  );
}
