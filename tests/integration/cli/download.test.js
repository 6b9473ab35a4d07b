// Electron's download, from a mirror and a proxy that run here.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { fresh } from '../../support/terminal.js';

async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(server, { url: `http://127.0.0.1:${server.address().port}/` });
}

function download(mirror, proxy = {}) {
  const own = Object.entries(process.env).filter(([name]) => !/proxy|electron/i.test(name));
  const env = { ...Object.fromEntries(own), ...proxy, ELECTRON_MIRROR: mirror, electron_config_cache: fresh('cache') };
  return new Promise((resolve) =>
    execFile(process.execPath, ['scripts/download-electron.js'], { env }, (error, _, stderr) =>
      resolve({ status: error?.code ?? 0, stderr }),
    ),
  );
}

test('shows its progress, and refuses a file that is not Electron', async () => {
  const mirror = await serve((_, response) => response.end(Buffer.alloc(5e6)));
  const { status, stderr } = await download(mirror.url);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/50% of 5 MB.*100% of 5 MB.*failed: .*checksum/s)]);
});

test('names the cause of a failure', async () => {
  const mirror = await serve((request) => request.socket.destroy());
  expect((await download(mirror.url)).stderr).toMatch(/failed: fetch failed: other side closed\. Behind a proxy/);
});

test('goes through the proxy that the environment names', async () => {
  const mirror = await serve((_, response) => response.writeHead(404).end());
  const tunnels = [];
  const proxy = (await serve()).on('connect', ({ url }, client) => {
    tunnels.push(url);
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client
      .pipe(connect(mirror.address().port, '127.0.0.1'))
      .pipe(client)
      .on('error', () => {});
  });
  const { stderr } = await download(mirror.url, { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url });
  expect([tunnels, stderr]).toEqual([[new URL(mirror.url).host], expect.stringMatching(/through your proxy.*404/s)]);
});
