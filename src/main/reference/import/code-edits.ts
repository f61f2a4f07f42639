import { Failure } from '../../../shared/failure.ts'
import { type CodeEdit, MEDICARE_EDITS, SEX_EDITS } from '../companion-lists.ts'
import { grouperEdition, hasHeader, listedCode, tsvRows } from './list-file.ts'
import type { Part } from './part.ts'

const KNOWN_EDITS = new Set<string>([...MEDICARE_EDITS, ...SEX_EDITS])

function editsPart(name: string, label: string, edits: readonly CodeEdit[]): Part {
  const own = new Set<string>(edits)
  return {
    name,
    label,
    schema: 'CREATE TABLE IF NOT EXISTS code_edits (code TEXT, edit TEXT, PRIMARY KEY (code, edit)) WITHOUT ROWID',
    rows: { code_edits: `edit IN ('${edits.join("', '")}')` },
    recognises: (head, { bytes }) => hasHeader(head, 'code', 'edit') && edits.some((edit) => bytes.includes(edit)),
    load(db, file) {
      const insert = db.prepare('INSERT OR IGNORE INTO code_edits VALUES (?, ?)')
      for (const [code, edit = ''] of tsvRows(file)) {
        if (!KNOWN_EDITS.has(edit)) throw new Failure(`"${edit.slice(0, 30)}" is not the name of an edit.`)
        if (own.has(edit)) insert.run(listedCode(code), edit)
      }
      return grouperEdition(file)
    },
  }
}

/** CMS stopped publishing the sex lists after version 41.1, so they have an edition of their own. */
export const editParts = [
  editsPart('edits', 'Medicare code edits', MEDICARE_EDITS),
  editsPart('sexEdits', 'Sex edits', SEX_EDITS),
]
