import { render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { App } from './shell/app.js';
import { ignoreStrayClicks } from './shell/stray-clicks.js';
import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/viewer.css';
import './styles/changes.css';
import './styles/shell.css';
import './styles/library.css';
import './styles/search.css';
import './styles/session.css';
import './styles/iteration-card.css';
import './styles/grid.css';
import './styles/timeline.css';

ignoreStrayClicks();
render(
  <LocationProvider>
    <App />
  </LocationProvider>,
  document.body,
);
