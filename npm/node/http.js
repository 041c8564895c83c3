// HTTP, for the host on Node.js.
import { once } from 'node:events';
import fs from 'node:fs';
import querystring from 'node:querystring';
import { pipeline } from 'node:stream/promises';

/** @import { Handler } from '../compiler/host.js' */
/** @import { IncomingMessage, Server, ServerResponse } from 'node:http' */

/** @type {Map<number, { server: Server, answers: Set<Promise<unknown>> }>} */
const listening = new Map();

/** @param {IncomingMessage} request */
function describe({ method = 'GET', url = '/', headers }) {
  // C's strings end at a zero.
  const cut = (/** @type {string} */ text) => text.split('\0')[0];
  const [path, ...rest] = url.split('?');
  /** @type {[string, string][]} */
  const query = [...new URLSearchParams(rest.join('?'))].map(([k, v]) => [cut(k), cut(v)]);
  return { method, path: cut(querystring.unescape(path)), host: headers.host, query };
}

/** @type {(reply: Awaited<ReturnType<Handler>>, response: ServerResponse) => Promise<void>} */
async function send({ status, headers, body, file }, response) {
  const size = file ? fs.statSync(file).size : body.length;
  response.writeHead(status, { ...headers, 'Content-Length': size });
  await pipeline(file ? fs.createReadStream(file) : [body], response);
}

/** @type {(port: number, handler: Handler) => Promise<number>} */
export async function listen(port, handler) {
  const { createServer } = await import('node:http');
  const answers = new Set();
  const server = createServer((request, response) => {
    const answer = handler(describe(request));
    answers.add(answer);
    answer.finally(() => answers.delete(answer))
      .then((reply) => send(reply, response))
      .catch(() => response.destroy());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const taken = /** @type {import('node:net').AddressInfo} */ (server.address()).port;
  listening.set(taken, { server, answers });
  return taken;
}

/** @param {number} port */
export async function stopListening(port) {
  const { server, answers = [] } = listening.get(port) ?? {};
  listening.delete(port);
  server?.close().closeAllConnections();
  await Promise.allSettled(answers);
}
