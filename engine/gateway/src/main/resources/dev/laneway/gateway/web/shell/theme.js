import { useLayoutEffect, useState } from 'preact/hooks';
import { iconButton } from '../ui/icons.js';
import { Stored } from '../ui/storage.js';

const choice = new Stored('localStorage', 'theme');
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const system = () => (systemIsDark.matches ? 'dark' : 'light');
const wanted = () => choice.read() ?? system();
const root = document.documentElement;
if (choice.read()) root.dataset.theme = choice.read();

/** The page follows the system until this picks the other theme, and again once it is switched back. */
export function ThemeButton() {
  const [theme, setTheme] = useState(wanted);
  useLayoutEffect(() => {
    root.dataset.theme = theme;
    systemIsDark.onchange = () => setTheme(wanted());
  }, [theme]);
  const other = theme === 'dark' ? 'light' : 'dark';
  const onClick = () => {
    choice.write(other === system() ? null : other);
    setTheme(other);
  };
  return iconButton('theme', `Switch to the ${other} theme`, { onClick });
}
