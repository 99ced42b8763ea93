import { useState } from 'preact/hooks';
import { asError } from '../api/use-load.js';
import { Fault } from '../controls/status.js';
import { notify, type Outcome } from '../shell/notices.js';

/** Keeps a dialog open until its action has succeeded, so that a refusal loses nothing typed. */
export function useSubmit(onDone: () => void) {
  const [{ isBusy, message }, setState] = useState<{ isBusy: boolean; message?: string }>({
    isBusy: false,
  });
  async function run(action: () => Promise<Outcome>): Promise<void> {
    setState({ isBusy: true });
    try {
      const outcome = await action();
      onDone();
      notify(outcome);
    } catch (cause) {
      setState({ isBusy: false, message: asError(cause).message });
    }
  }
  return {
    submit: (action: () => Promise<Outcome>): void => {
      if (!isBusy) void run(action);
    },
    isBusy,
    errorMessage: <Fault message={message} />,
  };
}
