// Scrolls through the showcase a screen at a time: how soon its cards are live, and how the page's
// frames and main thread then fare. A software GPU stands in for a very slow one.
// Usage: make demo, then node bench/showcase.bench.js [DRIVER [FOLDER_FOR_SCREENSHOTS]]
import path from 'node:path';
import { launch, serve } from '../tests/support/browser.js';
import { root } from '../tests/support/scrim.js';

const VIEWPORT = { width: 1280, height: 720 };
const [, , driver = 'llvmpipe', screenshots] = process.argv;

/** Runs in the page. */
async function visitScreen(top) {
  const SETTLING_MS = 2000;
  const WATCHED_MS = 1000;
  const frame = () => new Promise(requestAnimationFrame);
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });

  const start = performance.now();
  scrollTo({ top, behavior: 'instant' });
  const cards = [...document.querySelectorAll('.sample, .hero')].filter((card) => {
    const box = card.getBoundingClientRect();
    return box.bottom > 0 && box.top < innerHeight;
  });
  while (!cards.every(({ dataset }) => dataset.backend)) await frame();
  const live = performance.now();
  while (await frame() < live + SETTLING_MS);
  let frames = 0;
  while (await frame() < live + SETTLING_MS + WATCHED_MS) frames++;
  observer.disconnect();
  return {
    'cards': cards.length,
    'playing': cards.filter(({ dataset }) => dataset.state === 'running').length,
    'all live, ms': Math.round(live - start),
    'frames a second': frames * 1000 / WATCHED_MS,
    'longest task, ms': Math.max(0, ...tasks.map(({ duration }) => duration)),
  };
}

const browser = await launch(driver);
const page = await browser.newPage({ viewport: VIEWPORT });
await page.goto((await serve(path.join(root, 'build/demo'))).url);
const end = await page.locator('.sample').last().evaluate((card) =>
  card.getBoundingClientRect().bottom);
const rows = [];
for (let top = 0; top < end; top += VIEWPORT.height) {
  rows.push(await page.evaluate(visitScreen, top));
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${rows.length}.png`) });
}
console.table(rows);
await browser.close();
