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

const darkDevice = matchMedia('(prefers-color-scheme: dark)');
const followDevice = () => chooseTheme(darkDevice.matches ? 'dark' : 'light');
darkDevice.addEventListener('change', followDevice);
followDevice();

for (const button of document.querySelectorAll('.themes button')) {
  button.addEventListener('click', () => chooseTheme(button.getAttribute('value') ?? ''));
}
for (const button of document.querySelectorAll('.snippet button')) {
  button.addEventListener('click', () => copySnippet(button));
}
