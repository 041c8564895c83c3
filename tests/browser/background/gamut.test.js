// A display with more colours than sRGB.
import assert from 'node:assert/strict';
import { assertNear, change, colorAt, testBoth, until, useSite } from './site.js';

const site = useSite(['paper'], { args: ['--force-color-profile=display-p3-d65'] });

testBoth('a flat colour beyond sRGB has no seam against the page', async (t, backend) => {
  const page = await site.show(t, 'paper', `backend=${backend}`, { css: '#e { width: 32px; }' });
  assert.ok(await page.evaluate('matchMedia("(color-gamut: p3)").matches'));
  for (const color of ['color(display-p3 1 0.3 0)', 'oklch(70% 0.2 150)', '#0a7868']) {
    await change(page, `e.paper = document.body.style.background = '${color}'`);
    await until(page, 'e.dataset.backend');
    assertNear(await colorAt(page), await colorAt(page, 50), 1);
  }
});
