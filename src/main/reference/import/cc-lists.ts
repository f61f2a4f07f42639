import { grouperEdition, hasHeader, linesOf, listedCode, tsvRows } from './list-file.ts'
import type { Part, SourceFile } from './part.ts'

// Both lists come from Appendix C of the MS-DRG Definitions Manual's text version, or from a table each.
const isAppendixC = (head: string) => head.includes('Appendix C Complications or Comorbidities Exclusion')
const inAppendixC = (file: SourceFile) => isAppendixC(file.bytes.toString('utf8', 0, 4096))

/** Parts 2 and 3 depend on the discharge status and the DRG, which a code set does not hold. */
function firstPartOf(appendix: SourceFile): string[] {
  const lines = linesOf(appendix)
  const end = lines.findIndex((line) => line.includes('Appendix C Part 2'))
  return end < 0 ? lines : lines.slice(0, end)
}

const levelRows = (appendix: SourceFile) =>
  firstPartOf(appendix).flatMap((line) => {
    const row = /^ (\w{3,7}) +(M?CC) (?:[\d, ]*?(\d{4}):)?/.exec(line)
    return row ? [row.slice(1)] : []
  })

function exclusionRows(appendix: SourceFile): string[][] {
  let collection: string | undefined
  return firstPartOf(appendix).flatMap((line) => {
    collection = /^PDX collection (\d+)/.exec(line)?.[1] ?? collection
    const principal = /^ {2}(\w{3,7}) /.exec(line)?.[1]
    return collection && principal ? [[collection, principal]] : []
  })
}

export const ccLevels: Part = {
  name: 'cc',
  label: 'CC and MCC list',
  schema: `CREATE TABLE cc_levels (code TEXT PRIMARY KEY, level TEXT NOT NULL CHECK (level IN ('CC', 'MCC')),
    collection INTEGER) WITHOUT ROWID`,
  rows: { cc_levels: 'true' },
  recognises: (head) => isAppendixC(head) || hasHeader(head, 'code', 'level', 'collection'),
  load(db, file) {
    const insert = db.prepare('INSERT INTO cc_levels VALUES (?, ?, ?)')
    for (const [code, level, collection] of inAppendixC(file) ? levelRows(file) : tsvRows(file)) {
      insert.run(listedCode(code), level ?? null, collection || null)
    }
    return grouperEdition(file)
  },
}

export const ccExclusions: Part = {
  name: 'ccExclusions',
  label: 'CC exclusions',
  schema:
    'CREATE TABLE cc_exclusions (collection INTEGER, principal TEXT, PRIMARY KEY (collection, principal)) WITHOUT ROWID',
  rows: { cc_exclusions: 'true' },
  recognises: (head) => isAppendixC(head) || hasHeader(head, 'collection', 'principal'),
  load(db, file) {
    const insert = db.prepare('INSERT OR IGNORE INTO cc_exclusions VALUES (?, ?)')
    for (const [collection, principal] of inAppendixC(file) ? exclusionRows(file) : tsvRows(file)) {
      insert.run(collection, listedCode(principal))
    }
    return grouperEdition(file)
  },
}
