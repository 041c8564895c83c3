// Made by scrim. Lets the gallery curve on a page opened straight from disk, and does nothing on a
// server. Browsers keep a file: image from WebGL, so each photo also comes wrapped in a script.

if (location.protocol === 'file:') {
  /** @param {string} url */
  const fetchImage = async (url) => {
    const script = document.createElement('script');
    script.src = url.replace(/-\d+\.\w+$/, '.js');
    await new Promise((resolve, reject) => {
      document.head.append(Object.assign(script, { onload: resolve, onerror: reject }));
    }).finally(() => script.remove());
    return (await fetch(`${script.dataset.photo}`)).blob();
  };
  for (const gallery of document.querySelectorAll('scrim-gallery')) {
    Object.assign(gallery, { fetchImage });
  }
}
