// Made by scrim, for pages that were pasted from embed.html or are opened straight from disk.

// A page that was pasted before a photo was removed still has its card.
{
  const removed = '{{removed}}'.split(' ').map(Number);
  const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(/[^/]*$/, '');
  /** @type {NodeListOf<HTMLImageElement>} */
  const images = document.querySelectorAll('scrim-gallery li :is(img, video)');
  for (const image of images) {
    const stem = [...image.src.slice(folder.length).replace(/-\w+\.\w+$/, '')];
    const hash = stem.reduce((sum, letter) => (sum * 33 + letter.charCodeAt(0)) >>> 0, 5381);
    if (image.src.startsWith(folder) && removed.includes(hash)) image.closest('li')?.remove();
  }
}

// Browsers keep a file: image or video from WebGL, so each also comes wrapped in a script.
if (location.protocol === 'file:') {
  /** @param {string} url */
  const fetchImage = async (url) => {
    const script = document.createElement('script');
    script.src = url.replace(/(-\d+)?\.\w+$/, '.js');
    await new Promise((resolve, reject) => {
      document.head.append(Object.assign(script, { onload: resolve, onerror: reject }));
    }).finally(() => script.remove());
    return (await fetch(`${script.dataset.photo}`)).blob();
  };
  for (const gallery of document.querySelectorAll('scrim-gallery')) {
    Object.assign(gallery, { fetchImage });
    for (const video of gallery.querySelectorAll('video')) {
      video.addEventListener('play', async () => {
        video.src = URL.createObjectURL(await fetchImage(video.src));
      }, { once: true });
    }
  }
}
