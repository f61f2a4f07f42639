import { Failure } from '../../../shared/failure.ts'
import { type CodeEdit, MEDICARE_EDITS, SEX_EDITS } from '../companion-lists.ts'
import { grouperEdition, hasHeader, linesOf, listedCode, tsvRows } from './list-file.ts'
import type { Part, SourceFile } from './part.ts'

const KNOWN_EDITS = new Set<string>([...MEDICARE_EDITS, ...SEX_EDITS])

/** The line above each list in the text version of "Definitions of Medicare Code Edits". */
const HEADINGS: [RegExp, CodeEdit][] = [
  [/^A\. Perinatal\/Newborn diagnoses/, 'age-newborn'],
  [/^B\. Pediatric diagnoses/, 'age-pediatric'],
  [/^C\. Maternity diagnoses/, 'age-maternity'],
  [/^D\. Adult diagnoses/, 'age-adult'],
  [/^A\. Diagnoses for females only/, 'female-only'],
  [/^C\. Diagnoses for males only/, 'male-only'],
  [/^Manifestation codes not allowed as principal/, 'manifestation'],
  [/^Questionable admission codes/, 'questionable-admission'],
  [/^Unacceptable principal diagnosis codes/, 'unacceptable-principal'],
  [/^The following pages contain the list of unspecified/, 'unspecified-laterality'],
]

/** A list runs from its heading to the next prose. Each is read once, since a later chapter repeats the headings. */
function definitionRows(file: SourceFile): string[][] {
  const rows: [code: string, edit: CodeEdit][] = []
  const read = new Set<CodeEdit>()
  let edit: CodeEdit | undefined
  for (const line of linesOf(file).map((one) => one.trim())) {
    const heading = HEADINGS.find(([wording]) => wording.test(line))?.[1]
    const [, star, code] = /^(\*?)([A-Z](?:\d\w|A\d)\w{0,4})\t/.exec(line) ?? []
    if (heading) edit = read.has(heading) ? undefined : heading
    else if (edit && code) {
      read.add(edit)
      rows.push([code, star && edit === 'unacceptable-principal' ? 'requires-secondary' : edit])
    } else if (edit && line && !/^(?:Note:|The following)/.test(line) && (read.has(edit) || /^\d+\. /.test(line))) {
      edit = undefined
    }
  }
  return rows
}

const isTable = (head: string) => hasHeader(head, 'code', 'edit')

/** CMS stopped publishing the sex lists after version 41.1, so that edition is kept for them alone. */
function partsIn(head: string, file: SourceFile): string[] {
  if (!isTable(head) && !head.includes('Medicare Code Edit')) return []
  const edits = new Set((isTable(head) ? tsvRows(file) : definitionRows(file)).map(([, edit]) => edit))
  const hasSex = SEX_EDITS.some((edit) => edits.has(edit))
  const hasOthers = isTable(head)
    ? MEDICARE_EDITS.some((edit) => edits.has(edit))
    : !hasSex && edits.has('unacceptable-principal')
  return [...(hasSex ? ['sexEdits'] : []), ...(hasOthers ? ['edits'] : [])]
}

function editsPart(name: string, label: string, edits: readonly CodeEdit[]): Part {
  const own = new Set<string>(edits)
  return {
    name,
    label,
    schema: 'CREATE TABLE IF NOT EXISTS code_edits (code TEXT, edit TEXT, PRIMARY KEY (code, edit)) WITHOUT ROWID',
    rows: { code_edits: `edit IN ('${edits.join("', '")}')` },
    recognises: (head, file) => partsIn(head, file).includes(name),
    load(db, file) {
      const insert = db.prepare('INSERT OR IGNORE INTO code_edits VALUES (?, ?)')
      for (const [code, edit = ''] of isTable(file.bytes.toString('utf8', 0, 100))
        ? tsvRows(file)
        : definitionRows(file)) {
        if (!KNOWN_EDITS.has(edit)) throw new Failure(`"${edit.slice(0, 30)}" is not the name of an edit.`)
        if (own.has(edit)) insert.run(listedCode(code), edit)
      }
      return grouperEdition(file)
    },
  }
}

export const editParts = [
  editsPart('edits', 'Medicare code edits', MEDICARE_EDITS),
  editsPart('sexEdits', 'Sex edits', SEX_EDITS),
]
