// The time from saving a shader to its first frame in the studio, in Chromium on llvmpipe.
// Usage: node bench/studio.bench.js [EFFECT...]
import fs from 'node:fs';
import path from 'node:path';
import { launch } from '../tests/support/browser.js';
import { folder, scrim } from '../tests/support/scrim.js';
import { startServer } from '../tests/support/server.js';

const SAVES = 7;
const effects = process.argv.length > 2 ? process.argv.slice(2) : ['mesh', 'clouds', 'scales'];

/** Runs in the page: the moment at which the next picture has drawn. */
function awaitNextPicture() {
  const pane = document.querySelector('#draft');
  window.drawn = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    }).observe(pane, { subtree: true, attributeFilter: ['data-backend'] });
  });
}

async function timeSaves(browser, effect) {
  const cwd = folder();
  await scrim(['new', 'mine', '--from', effect], { cwd });
  const name = fs.readdirSync(cwd).find((file) => !file.endsWith('.css'));
  const source = fs.readFileSync(path.join(cwd, name), 'utf8');
  const server = await startServer(null, [name], { cwd });
  const page = await browser.newPage({ viewport: { width: 1100, height: 600 } });
  await page.goto(server.url);
  await page.waitForSelector('#draft [data-backend]');
  // On a software GPU, playing would take the cores that are being timed.
  await page.click('#play');

  const times = [];
  for (let save = 1; save <= SAVES; save++) {
    // Measuring would take the cores too.
    await page.waitForFunction(() =>
      document.querySelectorAll('output[aria-busy=false]').length === 2, null, { timeout: 0 });
    await page.evaluate(awaitNextPicture);
    const start = Date.now();
    // Changing the code keeps the driver from reusing what it compiled.
    fs.writeFileSync(path.join(cwd, name), source.replace(/time \* /, `$&1.0${save} * `));
    times.push(await page.evaluate(() => window.drawn) - start);
  }
  await page.close();
  await server.stop();
  return times.sort((a, b) => a - b);
}

const browser = await launch('llvmpipe');
console.log(`From a save to its first frame in the studio (${SAVES} saves)`);
for (const effect of effects) {
  const times = await timeSaves(browser, effect);
  console.log(`${effect.padEnd(10)} median ${times[SAVES >> 1]} ms, worst ${times.at(-1)} ms`);
}
await browser.close();
