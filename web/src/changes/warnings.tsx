import { TriangleAlert } from 'lucide-preact';

export function Warnings({ warnings = [] }: { warnings?: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings">
      {warnings.map((warning) => (
        <li key={warning}>
          <TriangleAlert aria-hidden /> {warning}
        </li>
      ))}
    </ul>
  );
}
