import { CircleAlert } from 'lucide-preact';

export function Loading({ what }: { what: string }) {
  return (
    <div class="status loading" role="status">
      <span class="spinner" />
      Loading {what}…
    </div>
  );
}

export function Failure({ message, retry }: { message: string; retry?: () => void }) {
  return (
    <div class="status" role="alert">
      <CircleAlert aria-hidden />
      <p>{message}</p>
      {retry && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}
