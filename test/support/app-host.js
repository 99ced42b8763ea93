// The browser half of an MCP host: the official bridge, around a sandboxed frame. `window.callTool`
// is the test's way to the real service.
/* global window, document */
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

/** What the Apps specification gives a resource that declares no domains. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

window.host = async ({ html, input, result, capabilities }) => {
  const frame = Object.assign(document.createElement('iframe'), {
    sandbox: 'allow-scripts',
    width: 720,
  });
  document.body.append(frame);
  const bridge = new AppBridge(null, { name: 'test host', version: '1' }, capabilities, {
    hostContext: { theme: 'dark' },
  });
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onsizechange = ({ height }) => (frame.height = height);
  bridge.onopenlink = async ({ url }) => {
    window.opened = url;
    return {};
  };
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace(
    '<head>',
    `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  );
  window.bridge = bridge;
};
