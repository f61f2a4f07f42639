import { randomUUID } from 'node:crypto'
import type { Case, CaseDocument, CaseEncounter, Passage, Run, VersionSummary, Work } from '../../shared/case.ts'
import { isSigned } from '../../shared/case-rows.ts'
import { MAX_NOTE_CHARACTERS } from '../../shared/coding.ts'
import { Failure } from '../../shared/failure.ts'
import { logEvent } from './audit.ts'
import type { Store } from './store.ts'
import { listCase } from './worklist.ts'

export type NewDocument = Omit<CaseDocument, 'id'>
type CaseBody = Omit<Case, 'documents' | 'runs' | 'versions'>

function versionSummaries(store: Store, id: string): VersionSummary[] {
  const rows = store.bodies<Omit<VersionSummary, 'superseded'>>(
    `SELECT json_patch('{}', json_object('version', version, 'amendmentReason', body ->> 'amendmentReason',
       'coder', body ->> '$.signOff.coder', 'signedAt', body ->> '$.signOff.signedAt')) AS body
     FROM versions WHERE case_id = ? ORDER BY version`,
    id,
  )
  return rows.map((row) => ({ ...row, superseded: row.version < rows.length }))
}

export function getCase(store: Store, id: string): Case {
  const [body] = store.bodies<CaseBody>('SELECT body FROM case_bodies WHERE id = ?', id)
  if (!body) throw new Failure('That case is not in the store. Choose another from the worklist.')
  return {
    ...body,
    documents: store.bodies('SELECT body FROM documents WHERE case_id = ? ORDER BY rowid', id),
    runs: store.bodies('SELECT body FROM runs WHERE case_id = ? ORDER BY rowid', id),
    versions: versionSummaries(store, id),
  }
}

export function getUnsignedCase(store: Store, id: string): Case {
  const found = getCase(store, id)
  if (isSigned(found)) throw new Failure('This case is signed. Amend it to make changes.')
  return found
}

/** Writes a case's own row and what the worklist shows of it. Call it in a transaction, beside the change's audit entry. */
export function putCase(store: Store, changed: Case): void {
  const { documents: _documents, runs: _runs, versions: _versions, ...body } = changed
  listCase(store, changed)
  store.run('INSERT OR REPLACE INTO case_bodies VALUES (?, ?)', body.id, JSON.stringify(body))
}

/** The editor counts offsets in text with plain line feeds and no byte-order mark, so that is what is kept. */
function admitDocument(document: NewDocument, beside: CaseDocument[]): CaseDocument {
  const text = document.text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n')
  if (!text.trim()) throw new Failure('The note is empty. Paste the text of a discharge summary or visit note.')
  if (beside.reduce((length, other) => length + other.text.length, text.length) > MAX_NOTE_CHARACTERS) {
    const limit = MAX_NOTE_CHARACTERS.toLocaleString('en-US')
    throw new Failure(`A case holds at most ${limit} characters. Code one encounter at a time.`)
  }
  return { ...document, id: randomUUID(), text }
}

const putDocument = (store: Store, caseId: string, document: CaseDocument): void =>
  store.run('INSERT INTO documents VALUES (?, ?)', caseId, JSON.stringify(document))

export function createCase(
  store: Store,
  title: string,
  encounter: CaseEncounter,
  first: NewDocument,
  possibleDates?: string[],
): string {
  const id = randomUUID()
  const document = admitDocument(first, [])
  const work = { encounter, decisions: [], order: [], admitting: null, reasonsForVisit: [], overrides: [] }
  const createdAt = new Date().toISOString()
  store.transaction(() => {
    putCase(store, {
      id,
      title,
      status: 'new',
      createdAt,
      work,
      possibleDates,
      documents: [],
      runs: [],
      queries: [],
      versions: [],
    })
    putDocument(store, id, document)
    logEvent(store, id, 'created', document.type)
  })
  return id
}

export function addDocument(store: Store, id: string, added: NewDocument): void {
  const document = admitDocument(added, getUnsignedCase(store, id).documents)
  store.transaction(() => {
    putDocument(store, id, document)
    logEvent(store, id, 'changed', `Added a document: ${document.type}`)
  })
}

/** Returns the document as it was described before. */
export function describeDocument(
  store: Store,
  id: string,
  documentId: string,
  details: Omit<NewDocument, 'text'>,
): CaseDocument {
  const before = getUnsignedCase(store, id).documents.find((document) => document.id === documentId)
  if (!before) throw new Failure('That document is not in the case. Open the case again.')
  const described = ({ type, authorRole, date }: typeof details) => [type, authorRole, date].filter(Boolean).join(', ')
  const body = JSON.stringify({ ...details, id: documentId, text: before.text })
  store.transaction(() => {
    store.run(`UPDATE documents SET body = ? WHERE case_id = ? AND body ->> 'id' = ?`, body, id, documentId)
    logEvent(store, id, 'changed', `Described a document (${described(before)}) as: ${described(details)}`)
  })
  return before
}

export const holdsPassages = ({ documents }: Case, passages: Passage[]): boolean =>
  passages.every(
    ({ documentId, start, end, text }) =>
      documents.find(({ id }) => id === documentId)?.text.slice(start, end) === text,
  )

export function saveWork(store: Store, id: string, work: Work, action: string): void {
  const saved = getUnsignedCase(store, id)
  if (
    !holdsPassages(
      saved,
      work.decisions.flatMap(({ evidence }) => evidence),
    )
  )
    throw new Failure('A passage given as evidence is not in the case. Undo the last change.')
  store.transaction(() => {
    putCase(store, { ...saved, work, status: saved.status === 'new' ? 'in-progress' : saved.status })
    logEvent(store, id, 'changed', action)
  })
}

/** A run is saved under one id more than once when it shows codes before it ends. */
export function saveRun(store: Store, caseId: string, run: Run): void {
  store.transaction(() => {
    store.run('INSERT OR REPLACE INTO runs VALUES (?, ?, ?)', run.id, caseId, JSON.stringify(run))
    putCase(store, getUnsignedCase(store, caseId))
    logEvent(store, caseId, 'coded', [run.engine, run.model, run.release, run.status].filter(Boolean).join(', '))
  })
}
