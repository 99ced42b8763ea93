import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { asError } from '../api/use-load.js';
import { report } from '../shell/notices.js';

interface Submit {
  submit: (action: () => Promise<string>) => void;
  isBusy: boolean;
  /** Why the last try failed, ready to be shown. */
  fault: ComponentChildren;
}

/** Keeps a dialog open until its action has succeeded, so that a refusal loses nothing typed. */
export function useSubmit(onDone: () => void): Submit {
  const [{ isBusy, message }, setState] = useState<{ isBusy: boolean; message?: string }>({
    isBusy: false,
  });
  async function run(action: () => Promise<string>): Promise<void> {
    setState({ isBusy: true });
    try {
      const sentence = await action();
      onDone();
      report(Promise.resolve(sentence));
    } catch (cause) {
      setState({ isBusy: false, message: asError(cause).message });
    }
  }
  return {
    submit: (action) => {
      if (!isBusy) void run(action);
    },
    isBusy,
    fault: message && (
      <p class="fault" role="alert">
        {message}
      </p>
    ),
  };
}
