const REVOKE_AFTER_MS = 60_000;

/** Fetches a file of a reply, and has the browser save it. */
export async function download(connection, sessionKey, { fileId, fileName }) {
  const pieces = [];
  for (let offset = 0; offset !== undefined; ) {
    const { content, nextOffset } = await connection.call('files.get', { sessionKey, fileId, offset });
    pieces.push(Uint8Array.from(atob(content), (character) => character.charCodeAt(0)));
    offset = nextOffset;
  }
  // Never under its own type: a page that a model wrote would run with this page's token within reach.
  const href = URL.createObjectURL(new Blob(pieces, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
