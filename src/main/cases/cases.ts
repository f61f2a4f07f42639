import { randomUUID } from 'node:crypto'
import type { Case, CaseDocument, CaseEncounter, Run, VersionSummary, Work } from '../../shared/case.ts'
import { billedRows, isSigned } from '../../shared/case-rows.ts'
import { undotted } from '../../shared/code.ts'
import { MAX_NOTE_CHARACTERS } from '../../shared/coding.ts'
import { Failure } from '../../shared/failure.ts'
import { logEvent } from './audit.ts'
import type { Store } from './store.ts'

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
  const [body] = store.bodies<CaseBody>('SELECT body FROM cases WHERE id = ?', id)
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
  const { accountNumber = '', dischargeDate = '' } = body.work.encounter
  const billed = billedRows(changed)
  const principal = billed[0] && { code: billed[0].code, title: billed[0].title }
  const [row] = store.all<{ number: number }>(
    `INSERT INTO cases (id, title, status, account, discharged, principal, body)
     VALUES (@id, @title, @status, @accountNumber, @dischargeDate, @principal, @body)
     ON CONFLICT (id) DO UPDATE SET title = @title, status = @status, account = @accountNumber,
       discharged = @dischargeDate, principal = @principal, body = @body RETURNING number`,
    { ...body, accountNumber, dischargeDate, principal: JSON.stringify(principal ?? null), body: JSON.stringify(body) },
  )
  const words = [body.title, accountNumber, principal?.title, ...billed.flatMap(({ code }) => [code, undotted(code)])]
  store.run('INSERT OR REPLACE INTO case_words (rowid, words) VALUES (?, ?)', row?.number, words.join(' '))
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

export function createCase(store: Store, title: string, encounter: CaseEncounter, first: NewDocument): string {
  const id = randomUUID()
  const document = admitDocument(first, [])
  const work = { encounter, decisions: [], order: [], admitting: null, reasonsForVisit: [], overrides: [] }
  const createdAt = new Date().toISOString()
  store.transaction(() => {
    putCase(store, { id, title, status: 'new', createdAt, work, documents: [], runs: [], queries: [], versions: [] })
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

export function saveWork(store: Store, id: string, work: Work, action: string): void {
  const saved = getUnsignedCase(store, id)
  for (const { documentId, start, end, text } of work.decisions.flatMap(({ evidence }) => evidence)) {
    if (saved.documents.find((document) => document.id === documentId)?.text.slice(start, end) !== text)
      throw new Failure('A passage given as evidence is not in the case. Undo the last change.')
  }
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
