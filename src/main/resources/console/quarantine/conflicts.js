export function showConflicts() {}
