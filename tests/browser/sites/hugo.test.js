import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { launch, serve } from '../../support/browser.js';
import { folder, run, scrim, succeed, tryScrim } from '../../support/scrim.js';

const browser = await launch();
after(() => browser.close());

const FLAT = 'uniform vec3 tint; // = red\nvoid main() { gl_FragColor = vec4(tint, 1.); }';

const newSite = (content, more = {}) => folder({
  'hugo.toml': 'baseURL = "/blog/"\ntheme = "plain"\nstaticDir = ["public files"]\n',
  'themes/plain/layouts/_default/single.html': '<!doctype html><title>Post</title>{{ .Content }}',
  'content/notes/post.md': `---\ntitle: Post\n---\n${content}`,
  'flat.frag': FLAT,
  ...more,
});
const INSTALL = ['build', 'flat.frag', '--hugo', '.'];

test('the shortcode works several times on a page, under a base path', async () => {
  const cwd = newSite(`
{{< scrim "flat" >}}# Heading{{< /scrim >}}

{{< scrim "flat" "tint=rgb(0 0 255)" "legible" >}}text{{< /scrim >}}

{{< scrim name="flat" tint="green" title=\`"><b>\` >}}<p>HTML</p>{{< /scrim >}}`);
  await scrim(INSTALL, { cwd });
  await scrim(INSTALL, { cwd });
  await succeed('hugo', ['--destination', 'out/blog'], { cwd });

  const page = await browser.newPage({ viewport: { width: 200, height: 600 } });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error));
  page.on('response', (response) => response.ok() || problems.push(response.url()));
  await page.goto(`${(await serve(path.join(cwd, 'out'))).url}blog/notes/post/`);
  await page.waitForFunction(() => document.querySelectorAll('[data-backend]').length === 3);

  const found = await page.$$eval('scrim-flat', (all) => all.map((one) =>
    [one.getAttribute('tint'), one.hasAttribute('legible'), one.title, one.innerHTML.trim()]));
  assert.deepEqual(found, [
    [null, false, '', '<h1 id="heading">Heading</h1>'],
    ['rgb(0 0 255)', true, '', 'text'],
    ['green', false, '"><b>', '<p>HTML</p>'],
  ]);
  assert.deepEqual(problems, []);
});

test('the shortcode closes around Markdown, and keeps the shortcodes in it', async () => {
  const cwd = newSite('', {
    'content/notes/post.md': `${fs.readFileSync(new URL('shortcode.md', import.meta.url))}
{{< scrim "aurora" >}}A {{< mark >}} in *a line*, and \`<b>\` as code{{< /scrim >}}`,
    'layouts/shortcodes/mark.html': '<b class="mark">mark</b>',
  });
  await scrim([...INSTALL, '--name', 'aurora'], { cwd });
  await succeed('hugo', ['--destination', 'out/blog'], { cwd });
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(`${(await serve(path.join(cwd, 'out'))).url}blog/notes/post/`);
  const found = await page.$$eval('scrim-aurora', (all) =>
    all.map((one) => [...one.children].map((child) => child.localName).join()));
  assert.deepEqual(found, ['h1,p', 'h1,figure', 'b,em,code']);
  assert.equal(await page.locator('code').textContent(), '<b>');
});

test('an effect that is not installed stops Hugo with the command to run', async () => {
  const cwd = newSite('{{< scrim "silk" >}}text{{< /scrim >}}');
  await scrim(INSTALL, { cwd });
  const { status, stdout, stderr } = await run('hugo', [], { cwd });
  assert.notEqual(status, 0);
  assert.match(stdout + stderr, /post.md:4.*scrim build silk --hugo/);
});

test('a shortcode that the user wrote is kept, and nothing is installed', async () => {
  const cwd = newSite('', { 'layouts/shortcodes/scrim.html': 'mine' });
  const { status, stderr } = await tryScrim(INSTALL, { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /scrim.html: scrim did not make this file/);
  assert.equal(fs.readFileSync(path.join(cwd, 'layouts/shortcodes/scrim.html'), 'utf8'), 'mine');
  assert.ok(!fs.existsSync(path.join(cwd, 'public files')));
});

test('a folder that is no Hugo site is refused', async () => {
  const { status, stderr } = await tryScrim(INSTALL, { cwd: folder({ 'flat.frag': FLAT }) });
  assert.equal(status, 1);
  assert.match(stderr, /not a Hugo site/);
});
