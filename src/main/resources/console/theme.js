// Light or dark: the system's choice, until the user makes one.
const KEY = 'fuze.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export function offerThemes(button) {
  const current = () => localStorage.getItem(KEY) ?? (systemIsDark.matches ? 'dark' : 'light');
  const other = () => (current() === 'dark' ? 'light' : 'dark');
  const apply = () => {
    document.documentElement.dataset.theme = current();
    button.textContent = other() === 'dark' ? 'Dark theme' : 'Light theme';
    dispatchEvent(new Event('themechange'));
  };
  button.addEventListener('click', () => {
    localStorage.setItem(KEY, other());
    apply();
  });
  systemIsDark.addEventListener('change', apply);
  apply();
}
