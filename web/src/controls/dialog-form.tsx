import type { ComponentChildren } from 'preact';
import { useSubmit } from '../session/use-submit.js';
import type { Outcome } from '../shell/notices.js';
import { DialogButtons } from './dialog-buttons.js';
import { Form } from './form.js';

interface Props {
  /** The label of the button that submits it. */
  action: string;
  disabled?: boolean;
  onSubmit: () => Promise<Outcome>;
  /** Called when the action has succeeded, or the user cancels. */
  onClose: () => void;
  children: ComponentChildren;
}

/** The fields of a dialog, with its buttons and the reason why its last try failed. */
export function DialogForm({ action, disabled = false, onSubmit, onClose, children }: Props) {
  const { submit, isBusy, errorMessage } = useSubmit(onClose);
  return (
    <Form onSubmit={() => submit(onSubmit)}>
      {children}
      {errorMessage}
      <DialogButtons action={action} disabled={isBusy || disabled} onCancel={onClose} />
    </Form>
  );
}
