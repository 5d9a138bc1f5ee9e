import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export function SignInForm({ problem, use }) {
  const field = useRef();
  useLayoutEffect(() => {
    document.title = 'Sign in · Laneway';
    field.current.focus();
  }, []);
  const onSubmit = (event) => {
    event.preventDefault();
    const token = field.current.value.trim();
    if (token) use(token);
  };
  return h(
    'main',
    { id: 'sign-in', class: 'centered' },
    h(
      'form',
      { id: 'sign-in-form', class: 'card', onSubmit },
      h('img', { src: 'icon.svg', alt: '', width: 44, height: 44 }),
      h('h1', null, 'Sign in to Laneway'),
      h('p', null, 'Open the link that ', h('code', null, 'laneway serve'), ' printed, or paste your token.'),
      h('label', { for: 'token' }, 'Token'),
      h('input', {
        id: 'token',
        ref: field,
        type: 'password',
        autocomplete: 'current-password',
        required: true,
        'aria-describedby': 'sign-in-problem',
      }),
      h('p', { id: 'sign-in-problem', class: 'problem', role: 'alert' }, problem),
      h('button', { class: 'primary' }, 'Sign in'),
    ),
  );
}
