import { h, render } from 'preact';
import { App } from './shell/app.js';
import { SignIn } from './shell/sign-in.js';

const draw = () => render(h(App, { signIn }), document.getElementById('page'));
const signIn = new SignIn(draw);
signIn.start();
addEventListener('hashchange', draw);
draw();
