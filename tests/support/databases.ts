import { useFolders } from './folders.ts';
import { Postgres } from './postgres.ts';
import { requires } from './requires.ts';

/** A suite on PostgreSQL. `define` gets a function that makes an empty store, and one that returns the `Postgres`. */
export function onPostgres(define) {
  requires('initdb')('on PostgreSQL', () => {
    const newFolder = useFolders();
    let postgres;
    beforeAll(async () => (postgres = await Postgres.create()));
    afterAll(() => postgres?.remove());
    define(
      async () => ({ data: newFolder(), databaseUrl: await postgres.newDatabase() }),
      () => postgres,
    );
  });
}

export function onEachDatabase(define) {
  describe('on SQLite', () => {
    const newFolder = useFolders();
    define(async () => ({ data: newFolder() }));
  });
  onPostgres(define);
}
