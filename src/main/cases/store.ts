import { createRequire } from 'node:module'
import type Sqlite from 'better-sqlite3'
import { Failure, messageOf } from '../../shared/failure.ts'
import { memoize } from '../../shared/memo.ts'
import { migrate } from './migrations.ts'

// The fork has the same interface, but its `exports` map hides its types.
const Database: typeof Sqlite = createRequire(import.meta.url)('better-sqlite3-multiple-ciphers')

/** The one connection to the case store. The modules of this folder own its tables. */
export class Store {
  readonly #db: Sqlite.Database
  readonly #statement = memoize((sql: string) => this.#db.prepare<unknown[]>(sql))

  /** An encrypted file, or without one a store that lasts as long as the process. */
  constructor(file?: { path: string; key: string }) {
    this.#db = new Database(file?.path ?? ':memory:')
    try {
      if (file) this.#db.pragma(`key = 'raw:${file.key}'`)
      // Temporary files would not be encrypted, and a save that the window reports must survive a power cut.
      this.#db.exec('PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL')
      // 64 MB holds a large worklist, whose pages are slow to decrypt again.
      this.#db.pragma('cache_size = -65536')
      migrate(this.#db)
      this.#db.pragma('journal_mode = WAL')
    } catch (error) {
      this.#db.close()
      if (error instanceof Failure) throw error
      throw new Failure(
        `The saved cases in ${file?.path} cannot be opened (${messageOf(error)}). Check the folder, or restore a backup.`,
      )
    }
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#statement(sql).all(...parameters) as Row[]
  }

  /** The values in a query's `body` column, which holds JSON. */
  bodies<Body>(sql: string, ...parameters: unknown[]): Body[] {
    return this.all<{ body: string }>(sql, ...parameters).map(({ body }) => JSON.parse(body))
  }

  run(sql: string, ...parameters: unknown[]): void {
    this.#statement(sql).run(...parameters)
  }

  transaction<Result>(work: () => Result): Result {
    return this.#db.transaction(work)()
  }

  close(): void {
    this.#db.close()
  }
}
