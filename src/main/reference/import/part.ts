import type { Database } from 'better-sqlite3'

export interface SourceFile {
  /** The path, through any zips. */
  name: string
  bytes: Buffer
}

/** One part of a release. File names change every year, so a part knows its file by content. */
export interface Part {
  name: string
  label: string
  /** Creates the part's tables, which stay empty when the part is missing. */
  schema: string
  /** The part's rows, as table name to condition, for borrowing from an older release. */
  rows: Record<string, string>
  /** `head` is the file's first 4 KB. */
  recognises(head: string, file: SourceFile): boolean
  /** Fills the tables and returns the file's edition, where the file states one. */
  load(db: Database, file: SourceFile): Promise<string | undefined> | string | undefined
}

export const recognises = (part: Part, file: SourceFile): boolean =>
  part.recognises(file.bytes.toString('utf8', 0, 4096), file)

export interface ImportOptions {
  /** Told of each step, in words for the user. */
  report?: (step: string) => void
  signal?: AbortSignal
}
