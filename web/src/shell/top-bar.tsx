import { ImagePlus, LogOut, SunMoon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useContext, useEffect } from 'preact/hooks';
import { isOffline } from '../activity/news.js';
import { apiKey, setKey } from '../api/api-key.js';
import { Button } from '../controls/button.js';
import { IconButton } from '../controls/icon-button.js';
import { OpenImport } from '../import/import-drop-zone.js';
import { useStore } from '../state/store.js';
import mark from './mark.svg';
import { switchTheme } from './theme.js';

export function TopBar({ title, children }: { title: string; children?: ComponentChildren }) {
  const openImport = useContext(OpenImport);
  const isAway = useStore(isOffline);
  useEffect(() => {
    document.title = `${title} · Pentimento`;
  }, [title]);

  return (
    <header class="top-bar">
      <a class="brand" href="/" aria-label="Pentimento: all sessions">
        <img src={mark} alt="" />
        <span>Pentimento</span>
      </a>
      <h1 dir="auto">{title}</h1>
      {children}
      {isAway && (
        <p class="offline" role="alert">
          No answer. Reconnecting…
        </p>
      )}
      <div class="toolbar-end">
        <a class="api-link" href="/docs" target="_blank">
          API
        </a>
        <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
        {apiKey.get() && (
          <IconButton icon={LogOut} label="Forget the key" onClick={() => setKey(null)} />
        )}
        <Button icon={ImagePlus} label="Import" onClick={openImport} />
      </div>
    </header>
  );
}
