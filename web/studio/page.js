// The theme switch and the copy buttons. A classic script, so that the showcase runs from disk.

/** @param {string} theme */
function chooseTheme(theme) {
  document.documentElement.dataset.theme = theme;
  for (const button of document.querySelectorAll('.themes button')) {
    button.ariaPressed = String(button.getAttribute('value') === theme);
  }
  document.dispatchEvent(new Event('themechange'));
}

/** @param {Element} button */
async function copySnippet(button) {
  const snippet = button.closest('.snippet')?.querySelector('pre');
  await navigator.clipboard.writeText(snippet?.innerText ?? '');
  button.textContent = 'Copied';
  setTimeout(() => button.textContent = 'Copy', 1500);
}

const THEME_KEY = 'scrim-theme';
const darkDevice = matchMedia('(prefers-color-scheme: dark)');

/** The visitor's last choice, on any of these pages, or else the device's. */
function restoreTheme() {
  let chosen = null;
  try {
    chosen = localStorage.getItem(THEME_KEY);
  } catch {
    // A browser that blocks cookies refuses storage too.
  }
  chooseTheme(chosen ?? (darkDevice.matches ? 'dark' : 'light'));
}

restoreTheme();
document.addEventListener('themerequest', (event) =>
  chooseTheme(/** @type {CustomEvent} */ (event).detail));
darkDevice.addEventListener('change', restoreTheme);
// The Back button shows a page as it was left.
addEventListener('pageshow', (event) => event.persisted && restoreTheme());

for (const button of document.querySelectorAll('.themes button')) {
  button.addEventListener('click', () => {
    const theme = button.getAttribute('value') ?? '';
    chooseTheme(theme);
    localStorage.setItem(THEME_KEY, theme);
  });
}
for (const button of document.querySelectorAll('.snippet button')) {
  button.addEventListener('click', () => copySnippet(button));
}
