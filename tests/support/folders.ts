import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Returns a function that makes empty folders, which are removed after the enclosing suite. */
export function useFolders() {
  let root;
  afterAll(() => root && rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join((root ??= mkdtempSync(join(tmpdir(), 'lanternfall-'))), 'folder-'));
}
