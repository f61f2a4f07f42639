import { formatCode } from '../../../shared/code.ts'
import { Failure } from '../../../shared/failure.ts'
import type { Part } from './part.ts'

const ORDER_LINE = /^(\d{5}) ([A-Z0-9 ]{7}) ([01]) .{60} (.+)$/

/** The only file that says what is billable. It also defines the tree of codes. */
export const orderFile: Part = {
  name: 'codes',
  label: 'Code list',
  schema: `
    CREATE TABLE codes (position INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
      billable INTEGER NOT NULL, parent TEXT);
    CREATE INDEX codes_by_parent ON codes (parent)`,
  rows: { codes: 'true' },
  recognises: (head) => /^\W*00001 [A-Z0-9 ]{7} [01] /.test(head),
  load(db, file) {
    const insert = db.prepare('INSERT INTO codes VALUES (?, ?, ?, ?, ?)')
    const ancestors: string[] = []
    const lines = new TextDecoder().decode(file.bytes).trimEnd().split(/\r?\n/)
    for (const [index, line] of lines.entries()) {
      const [, position, bare, billable, title] = ORDER_LINE.exec(line) ?? []
      if (!bare || !title || Number(position) !== index + 1) {
        throw new Failure(`Line ${index + 1} is not a line of the order file.`)
      }
      const code = formatCode(bare)
      while (ancestors.length && !code.startsWith(ancestors.at(-1) as string)) ancestors.pop()
      insert.run(index + 1, code, title.trim(), Number(billable), ancestors.at(-1) ?? null)
      ancestors.push(code)
    }
    return undefined
  },
}
