// The showcase's cards. A classic script, so that the showcase runs from disk.

/**
 * @param {string} tag
 * @param {object} properties
 */
const addToHead = (tag, properties) =>
  document.head.append(Object.assign(document.createElement(tag), properties));

// An effect's files wait until its card is near, so that the page starts with only a few.
const nearing = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    nearing.unobserve(target);
    const files = target.getAttribute('data-files');
    const onload = () => addToHead('script', { src: `${files}.js` });
    addToHead('link', { rel: 'stylesheet', href: `${files}.css`, onload });
  }
}, { rootMargin: '50%' });

/**
 * A button for each preset. Pressing it again goes back to the effect's own look.
 * @param {Element} group
 * @param {Element} sample
 */
function offerPresets(group, sample) {
  for (const name of group.getAttribute('data-names')?.split(', ') ?? []) {
    const button = group.appendChild(document.createElement('button'));
    Object.assign(button, { textContent: name, ariaPressed: 'false' });
    button.addEventListener('click', () => {
      const isChosen = button.ariaPressed === 'false';
      for (const other of group.children) other.ariaPressed = String(isChosen && other === button);
      if (isChosen) sample.setAttribute('preset', name);
      else sample.removeAttribute('preset');
    });
  }
}

for (const sample of document.querySelectorAll('.sample')) {
  nearing.observe(sample);
  const group = sample.parentElement?.querySelector('.presets');
  if (group) offerPresets(group, sample);
}
