import { GitCommitVertical, LayoutGrid, Search } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { IconButton } from '../controls/icon-button.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { gridView, searchView, type SessionRoute, sessionView } from '../routes.js';

const SCREENS = [
  { screen: 'timeline', name: 'Timeline', Icon: GitCommitVertical, view: sessionView },
  { screen: 'grid', name: 'Grid', Icon: LayoutGrid, view: gridView },
];

export function ScreenSwitch({ sessionId, screen }: SessionRoute) {
  const { route } = useLocation();
  const search = (): void => route(searchView(`session:${sessionId} `));
  useShortcuts({
    g: () => route(screen === 'grid' ? sessionView(sessionId) : gridView(sessionId)),
    '/': search,
  });
  return (
    <nav class="screen-switch" aria-label="Session">
      <div class="segmented">
        {SCREENS.map(({ screen: own, name, Icon, view }) => (
          <button
            key={own}
            type="button"
            title={`${name} (g)`}
            aria-label={name}
            aria-pressed={own === screen}
            onClick={() => {
              if (own !== screen) route(view(sessionId));
            }}
          >
            <Icon aria-hidden />
            <span>{name}</span>
          </button>
        ))}
      </div>
      <IconButton icon={Search} label="Search this session" onClick={search} />
    </nav>
  );
}
