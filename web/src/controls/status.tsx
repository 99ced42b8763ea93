import { CircleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Button } from './button.js';

export function Loading({ what }: { what: string }) {
  return (
    <div class="status" role="status">
      <span class="spinner" />
      Loading {what}…
    </div>
  );
}

/** What went wrong, in a line of a form or a dialog. */
export function Fault({ message }: { message?: string }) {
  if (!message) return null;
  return (
    <p class="fault" role="alert">
      {message}
    </p>
  );
}

interface FailureProps {
  message: string;
  retry?: () => void;
  /** A link or button to offer beside the retry. */
  children?: ComponentChildren;
}

export function Failure({ message, retry, children }: FailureProps) {
  return (
    <div class="status" role="alert">
      <CircleAlert aria-hidden />
      <p>{message}</p>
      {retry && <Button label="Try again" onClick={retry} />}
      {children}
    </div>
  );
}
