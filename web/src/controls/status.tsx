import { CircleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

export function Loading({ what }: { what: string }) {
  return (
    <div class="status" role="status">
      <span class="spinner" />
      Loading {what}…
    </div>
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
      {retry && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
      {children}
    </div>
  );
}
