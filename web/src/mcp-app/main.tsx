import { App, applyDocumentTheme, applyHostStyleVariables } from '@modelcontextprotocol/ext-apps';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { render } from 'preact';
import { version } from '../../../package.json';
import { Failure, Loading } from '../controls/status.js';
import { HostedComparison } from './hosted-comparison.js';
import { replyOf, type ToolComparison } from './tool-result.js';
import '../styles/base.css';
import '../styles/viewer.css';
import '../styles/changes.css';
import '../styles/hosted.css';

const app = new App(
  { name: 'Pentimento comparison', version },
  { availableDisplayModes: ['inline', 'fullscreen'] },
);
let sessionId: string | undefined;
let view = () => <Loading what="the comparison" />;
let results = 0;

function draw(): void {
  const { theme, styles } = app.getHostContext() ?? {};
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  render(view(), document.body);
}

function fail(message: string): void {
  view = () => <Failure message={message} />;
  draw();
}

function show(result: CallToolResult): void {
  const reply = replyOf<ToolComparison>(result);
  if (reply.status === 'error') {
    fail(reply.error);
    return;
  }
  const key = ++results;
  view = () => (
    <HostedComparison
      key={key}
      app={app}
      sessionId={sessionId}
      result={result}
      comparison={reply.data}
    />
  );
  draw();
}

app.addEventListener('toolinput', ({ arguments: input }) => {
  sessionId = typeof input?.sessionId === 'string' ? input.sessionId : undefined;
});
app.addEventListener('toolresult', show);
app.addEventListener('toolcancelled', () => fail('The comparison was cancelled.'));
app.addEventListener('hostcontextchanged', draw);

draw();
app.connect().then(draw, () => fail('This viewer needs an MCP host that supports Apps.'));
