import { h } from 'preact';
import { toast } from '../ui/toast.js';

export function codeBlock(code, language) {
  const onClick = () =>
    navigator.clipboard.writeText(code).then(
      () => toast('Copied.'),
      () => toast('The browser did not allow copying.'),
    );
  // Browsers offer the clipboard only on HTTPS and on loopback.
  const button = isSecureContext && h('button', { type: 'button', class: 'quiet small', onClick }, 'Copy');
  return h(
    'figure',
    { class: 'code' },
    h('figcaption', null, h('span', { class: 'clipped' }, language || 'text'), button),
    h('pre', { class: 'scrolls', tabindex: 0 }, h('code', null, code)),
  );
}
