// An author's passes in a page, against the renderer's picture.
import assert from 'node:assert/strict';
import { difference } from '../../support/picture.js';
import { render } from '../../support/scrim.js';
import { look, source, testBoth, until, useSite } from './site.js';

const site = useSite(['layers']);

testBoth('passes in both languages draw the same 13th step', async (t, backend) => {
  const attributes = `backend=${backend} paused controls=none time=0.2`;
  const page = await site.show(t, 'layers', attributes, { realClock: true });
  await until(page, 'e.currentTime > 0.19');
  const expected = await render(source('layers'), 64, 48, ['--time', '0.2']);
  assert.equal(difference(await look(page), expected).off, 0);
});
