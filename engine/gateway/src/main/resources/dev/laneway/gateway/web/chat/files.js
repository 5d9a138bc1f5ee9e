import { h } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Disconnected } from '../gateway/connection.js';
import { ActionButton } from '../ui/action-button.js';
import { useEvents } from '../ui/hooks.js';
import { icon } from '../ui/icons.js';
import { saveFile } from '../ui/save-file.js';
import { toast } from '../ui/toast.js';
import { sizeOf } from './attachment.js';

/** Not SVG: opened in a tab of its own, it would be a page of this origin. */
const SHOWN_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 * 1024 ? `${Math.round(bytes / 1024)} KiB` : `${(bytes / 1024 / 1024).toFixed(1)} MiB`;
}

/** A file's name and size. An image whose `content` is at hand has a thumbnail. */
export function FileChip({ file, children }) {
  const { fileName, mimeType, content } = file;
  const kind = mimeType?.startsWith('image/') ? 'image' : 'file';
  const src = useMemo(() => content && SHOWN_TYPES.includes(mimeType) && `data:${mimeType};base64,${content}`, [file]);
  const bytes = content ? sizeOf(content) : file.size;
  return h(
    'li',
    { class: 'file' },
    src ? h('img', { src, alt: '' }) : icon(kind),
    h('bdi', { class: 'clipped' }, fileName || kind),
    bytes >= 0 && h('span', { class: 'muted' }, size(bytes)),
    children,
  );
}

/** A file that the agent sent. */
export function SentFile({ connection, sessionKey, file }) {
  const fetchPieces = async () => {
    const pieces = [];
    for (let offset = 0; offset !== undefined; ) {
      const { content, nextOffset } = await connection.call('files.get', { sessionKey, fileId: file.fileId, offset });
      pieces.push(Uint8Array.from(atob(content), (character) => character.charCodeAt(0)));
      offset = nextOffset;
    }
    return pieces;
  };
  const act = () =>
    fetchPieces().then(
      (pieces) => saveFile(file.fileName, pieces),
      (error) => toast(`${file.fileName} was not saved. ${error.message}`),
    );
  return [
    SHOWN_TYPES.includes(file.mimeType) && h(Picture, { connection, file, fetchPieces }),
    h('ul', { class: 'files' }, h(FileChip, { file }, h(ActionButton, { act, 'aria-label': `Save ${file.fileName}` }, 'Save'))),
  ];
}

/** Fetched when it comes into sight. Its frame has a fixed height, so that its arrival moves nothing. */
function Picture({ connection, file, fetchPieces }) {
  const frame = useRef();
  const [blob, setBlob] = useState(null);
  const [problem, setProblem] = useState(null);
  const [attempt, setAttempt] = useState(0);
  useEvents(connection, ['online'], () => blob || setAttempt(attempt + 1));
  useEffect(() => {
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      sight.disconnect();
      setProblem(null);
      fetchPieces().then(
        (pieces) => setBlob(new Blob(pieces, { type: file.mimeType })),
        (error) => setProblem(error instanceof Disconnected ? 'The image comes when the gateway is back.' : error.message),
      );
    });
    sight.observe(frame.current);
    return () => sight.disconnect();
  }, [attempt]);
  const src = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useEffect(() => () => src && URL.revokeObjectURL(src), [src]);

  const onError = () => setProblem('This file cannot be shown as an image.');
  const image = src && !problem && h('a', { href: src, target: '_blank' }, h('img', { src, alt: file.fileName, onError }));
  return h('div', { class: 'picture', ref: frame }, image || h('p', null, problem ?? 'Loading the image…'));
}
