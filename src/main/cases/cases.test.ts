import { hash } from 'node:crypto'
import Database from 'better-sqlite3'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { providerNote, runOf, suggestion } from '../../../test/support/cases.ts'
import { decide } from '../../shared/case-edits.ts'
import { clinicianSuggestions, joinDocuments } from './case-note.ts'
import { createCase, getCase, saveRun, saveWork } from './cases.ts'
import { casesToExport, recordExport } from './exporting.ts'
import { MIGRATIONS, migrate } from './migrations.ts'
import { secondsWorked, summarize } from './outcomes.ts'
import { amendCase, signCase, signedVersions } from './sign-off.ts'
import { Store } from './store.ts'
import { listCases, nextToCode } from './worklist.ts'

const ENCOUNTER = { setting: 'inpatient', accountNumber: 'A-1', dischargeDate: '2026-03-06' }

function codedCase(code = 'J18.9', encounter = ENCOUNTER) {
  const store = new Store()
  const id = createCase(store, 'A case', encounter, providerNote('Pneumonia.'))
  const passage = { documentId: getCase(store, id).documents[0].id, start: 0, end: 9, text: 'Pneumonia' }
  saveRun(store, id, runOf([suggestion(code, 'include', [passage])]))
  const answer = (more) =>
    saveWork(store, id, decide(getCase(store, id), code, { decision: 'include', ...more }), 'Included')
  return { store, id, passage, answer }
}

test.each([
  ['a code that is not billable', 'J18', ENCOUNTER, {}, /J18/],
  ['no account number', 'J18.9', { ...ENCOUNTER, accountNumber: ' ' }, {}, /account number/],
  ['no date', 'J18.9', { ...ENCOUNTER, dischargeDate: undefined }, {}, /discharge date/],
  ['no POA flag', 'J18.9', ENCOUNTER, { poa: null }, /present-on-admission/],
  ['neither evidence nor a source', 'J18.9', ENCOUNTER, { evidence: [] }, /stated source/],
  ['no code', 'J18.9', ENCOUNTER, { decision: 'exclude' }, /at least one code/],
])('a case with %s cannot be signed', (_fault, code, encounter, decision, message) => {
  const { store, id, answer } = codedCase(code, encounter)
  answer(decision)
  expect(() => signCase(store, id)).toThrow(message)
})

test('only a decided case is signed, only a signed one is exported, and its record cannot change', () => {
  const { store, id, answer } = codedCase()
  expect(() => signCase(store, id)).toThrow('Include or exclude J18.9')
  answer()
  expect(() => casesToExport(store, [id])).toThrow('Only a signed case')
  signCase(store, id)
  const [signed] = casesToExport(store)
  expect(signed.signOff).toMatchObject({ release: { id: 'FY2026' }, run: { engine: 'offline' } })
  expect(Object.values(signed.signOff.documentHashes)).toEqual([hash('sha256', 'Pneumonia.')])
  expect(() => answer({ poa: 'N' })).toThrow('This case is signed')
  for (const sql of ['DELETE FROM audit', "UPDATE audit SET coder = ''", "UPDATE versions SET body = '{}'"])
    expect(() => store.run(sql)).toThrow('append-only')

  recordExport(store, [signed], 'CSV')
  expect(casesToExport(store)).toEqual([])
  amendCase(store, id, 'Wrong flag')
  answer({ poa: 'N' })
  signCase(store, id)
  expect(signedVersions(store, id)).toMatchObject([
    { version: 1, superseded: true, codes: [{ poa: 'Y' }] },
    { version: 2, superseded: false, amendmentReason: 'Wrong flag', codes: [{ poa: 'N' }] },
  ])
  expect(summarize(store)).toMatchObject([{ engine: 'offline', cases: 1, accepted: 1, rejected: 0, added: 0 }])
  expect(summarize(store, '9999')).toEqual([])
  expect(listCases(store, { search: 'j189', sort: 'newest' })).toMatchObject({
    cases: [{ id }],
    counts: { signed: 1, exported: 0 },
  })
})

test('evidence that is not in the documents is refused', () => {
  const { answer, passage } = codedCase()
  expect(() => answer({ evidence: [{ ...passage, text: 'Sepsis' }] })).toThrow('not in the case')
})

test('paging gives every case once, in each order, whatever is typed in the search', () => {
  const store = new Store()
  const ids = Array.from({ length: 430 }, (_, index) =>
    createCase(store, `Case ${index}`, { ...ENCOUNTER, accountNumber: `A-${index % 7}` }, providerNote('Text')),
  )
  const all = (query, after) => {
    const { cases, more } = listCases(store, { ...query, after })
    return more ? [...cases, ...all(query, cases.at(-1).id)] : cases
  }
  for (const search of ['', 'cas']) {
    expect(all({ search, sort: 'oldest' }).map(({ id }) => id)).toEqual(ids)
    expect(all({ search, sort: 'newest', status: 'new' }).map(({ id }) => id)).toEqual(ids.toReversed())
    const accounts = all({ search, sort: 'account' }).map(({ accountNumber }) => accountNumber)
    expect(accounts).toEqual(ids.map((_, index) => `A-${index % 7}`).sort())
  }
  expect([nextToCode(store, ids[3]), nextToCode(store, ids.at(-1))]).toEqual([ids[4], ids[0]])
  fc.assert(fc.property(fc.string(), (search) => listCases(store, { search, sort: 'discharged' }).counts.new === 430))
})

test("an engine's offsets map back to the words of each document", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ minLength: 1 }), { minLength: 1 }), (texts) => {
      const note = joinDocuments(texts.map((text, index) => ({ ...providerNote(text), id: String(index) })))
      const [{ evidence }] = note.suggestions([suggestion('I10', 'include', [{ start: 0, end: note.text.length }])])
      expect(evidence.map(({ text }) => text)).toEqual(texts)
    }),
  )
})

test('a migration keeps the data, one that fails changes nothing, and a newer store is refused', () => {
  const db = new Database(':memory:')
  migrate(db)
  db.exec("INSERT INTO api_keys VALUES ('host', 'key')")
  expect(() => migrate(db, [...MIGRATIONS, 'DELETE FROM api_keys; NOT SQL'])).toThrow('syntax error')
  migrate(db, [...MIGRATIONS, 'ALTER TABLE api_keys ADD COLUMN added'])
  expect(db.prepare('SELECT * FROM api_keys').all()).toEqual([{ host: 'host', key: 'key', added: null }])
  expect(() => migrate(db)).toThrow('newer Leadterm')
})

test.each(['josé', 'JOSE', "o'brien", 'obrien', 'smith', "o'brien-sm", 'A-1', 'a1', 'j18.9', 'J189 jos'])(
  'a case is found by %s',
  (search) => {
    const store = new Store()
    const id = createCase(store, "José O'Brien-Smith", ENCOUNTER, providerNote('Pneumonia.'))
    createCase(store, 'Another', { setting: 'inpatient' }, providerNote('Text'))
    saveRun(store, id, runOf([suggestion('J18.9')]))
    expect(listCases(store, { search, sort: 'account' }).cases).toMatchObject([{ id }])
  },
)

test('time on a case leaves out the time away from it, and caps a long pause', () => {
  const log = [
    [0, 'created'],
    [50, 'viewed'],
    [60, 'coded'],
    [80, 'changed'],
    [5000, 'viewed'],
    [5010, 'changed'],
    [9000, 'signed'],
  ]
  expect(secondsWorked(log.map(([second, kind]) => ({ at: new Date(second * 1000).toISOString(), kind })))).toBe(640)
})

test("another clinician supports only the items of I.B.14, and a stage or side only of a provider's diagnosis", () => {
  const documents = [
    { id: 'doctor', authorRole: 'provider' },
    { id: 'nurse', authorRole: 'clinician' },
  ]
  const by =
    (documentId) =>
    ([code, title = code]) => ({ ...suggestion(code, 'include', [{ documentId }]), title })
  const ofProviders = [
    ['L89.159', 'Pressure ulcer of sacral region, unspecified stage'],
    ['M25.569', 'Pain in unspecified knee'],
    ['I50.9', 'Heart failure, unspecified'],
  ].map(by('doctor'))
  const ofNurse = [
    ['Z68.41'],
    ['Z59.00'],
    ['L89.153'],
    ['M25.561', 'Pain in right knee'],
    ['I50.1', 'Left ventricular failure, unspecified'],
    ['L97.411'],
  ]
  const added = clinicianSuggestions(ofProviders, ofNurse.map(by('nurse')), documents)
  expect(added.map(({ decision }) => decision)).toEqual([
    'include',
    'include',
    'review',
    'review',
    'exclude',
    'exclude',
  ])
  expect(added[2].evidence).toEqual([{ documentId: 'doctor' }, { documentId: 'nurse' }])
})
