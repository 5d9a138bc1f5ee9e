const REVOKE_AFTER_MS = 60_000;

/** Has the browser save these strings, arrays of bytes or blobs as one file. */
export function saveFile(name, pieces) {
  // Never under its own type: a page that a model wrote would run with this page's token within reach.
  const href = URL.createObjectURL(new Blob(pieces, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
