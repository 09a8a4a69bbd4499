// Unsaved texts, by policy. They outlast a visit to another view, and are only in memory, as they may hold passwords.
export const drafts = new Map();

addEventListener('beforeunload', (event) => {
  if (drafts.size > 0) {
    event.preventDefault();
  }
});
