// Headless Chromium on software GPUs, and a static server on loopback for it to visit.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { decodePng } from './picture.js';

const DRIVERS = {
  swiftshader: [
    '--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader', '--use-angle=swiftshader',
  ],
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist'],
  none: ['--disable-3d-apis'],
};

const TYPES = {
  '.html': 'text/html; charset=utf-8', '.css': 'text/css', '.js': 'text/javascript',
  '.svg': 'image/svg+xml', '.png': 'image/png', '.webp': 'image/webp', '.jpg': 'image/jpeg',
  '.gif': 'image/gif',
};

const onPath = (name) => process.env.PATH.split(path.delimiter)
  .map((folder) => path.join(folder, name)).find(fs.existsSync);

/** `driver` is swiftshader (WebGPU and WebGL 2), llvmpipe (WebGL 2) or none. */
export function launch(driver = 'swiftshader', args = []) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath('chromium'),
    args: [...DRIVERS[driver], '--disable-quic', '--force-color-profile=srgb', ...args],
  });
}

/** Serves a folder. The server does not keep the process alive. */
export async function serve(folder, headers = {}) {
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
    const file = path.join(folder, name.endsWith('/') ? `${name}index.html` : name);
    fs.readFile(file, (error, bytes) => {
      const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
      response.writeHead(error ? 404 : 200, { 'content-type': type, ...headers }).end(bytes);
    });
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

/** A screenshot of a page or a locator, as a picture. */
export const screenshot = async (target, options) => decodePng(await target.screenshot(options));
