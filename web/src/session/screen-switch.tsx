import { GitCommitVertical, History, LayoutGrid, Search } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { IconButton } from '../controls/icon-button.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { activityUrl, gridUrl, searchUrl, timelineUrl, type SessionRoute } from '../routes.js';

const SCREENS = [
  { screen: 'timeline', name: 'Timeline', Icon: GitCommitVertical, urlOf: timelineUrl },
  { screen: 'grid', name: 'Grid', Icon: LayoutGrid, urlOf: gridUrl },
];

export function ScreenSwitch({ sessionId, screen }: SessionRoute) {
  const { route } = useLocation();
  const search = (): void => route(searchUrl(`session:${sessionId} `));
  useShortcuts({
    g: () => route(screen === 'grid' ? timelineUrl(sessionId) : gridUrl(sessionId)),
    '/': search,
  });
  return (
    <nav class="screen-switch" aria-label="Session">
      <div class="segmented">
        {SCREENS.map(({ screen: own, name, Icon, urlOf }) => (
          <button
            key={own}
            type="button"
            title={`${name} (g)`}
            aria-label={name}
            aria-pressed={own === screen}
            onClick={() => {
              if (own !== screen) route(urlOf(sessionId));
            }}
          >
            <Icon aria-hidden />
            <span>{name}</span>
          </button>
        ))}
      </div>
      <IconButton icon={Search} label="Search this session" onClick={search} />
      <a class="icon-button" href={activityUrl(sessionId)} aria-label="Activity" title="Activity">
        <History aria-hidden />
      </a>
    </nav>
  );
}
