import { expect, test } from 'vitest'
import { providerNote, runOf, suggestion } from '../../../test/support/cases.ts'
import { createCase, getCase, saveRun } from './cases.ts'
import { closeQuery, openQuery } from './queries.ts'
import { draftQueries } from './query-drafts.ts'
import { Store } from './store.ts'

/** A case whose engine found each code at its words. */
function caseOf(text, found, setting = 'inpatient') {
  const store = new Store()
  const id = createCase(store, 'A case', { setting, dischargeDate: '2026-03-06' }, providerNote(text))
  const documentId = getCase(store, id).documents[0].id
  const at = (words) => ({
    documentId,
    start: text.indexOf(words),
    end: text.indexOf(words) + words.length,
    text: words,
  })
  saveRun(store, id, runOf(Object.entries(found).map(([code, words]) => suggestion(code, 'include', [at(words)]))))
  return { store, id, drafts: draftQueries(getCase(store, id), Object.keys(found)[0]) }
}

const heartFailure = () => caseOf('She has CHF. She lives alone. The ejection fraction was 30%.', { 'I50.9': 'CHF' })
const textsOf = ({ indicators }) => indicators.map(({ text }) => text.replace(/\.$/, ''))

test("heart failure is queried with the book's types and acuities, and the findings that bear on them", () => {
  const [draft] = heartFailure().drafts
  expect(draft.question).toBe('The record documents “CHF”. Can this condition be further specified?')
  expect(textsOf(draft)).toEqual(['She has CHF', 'The ejection fraction was 30%'])
  expect(draft.choices).toContain('Acute on chronic systolic (congestive) heart failure')
  expect(draft.choices.join()).not.toMatch(/unspecified|I50/i)
})

test('a fracture with no side is queried for it', () => {
  const [draft] = caseOf('He has a hip fracture. The left leg was shortened.', { 'S72.009A': 'hip fracture' }).drafts
  expect(draft.choices).toEqual([expect.stringContaining('right femur'), expect.stringContaining('left femur')])
  expect(textsOf(draft)).toContain('The left leg was shortened')
})

test('codes that exclude each other are queried as a conflict, and only an inpatient is asked about POA', () => {
  const diabetes = (setting) =>
    caseOf(
      'He has type 2 diabetes. His type 1 diabetes was treated.',
      { 'E11.9': 'type 2 diabetes', 'E10.9': 'type 1 diabetes' },
      setting,
    ).drafts
  expect(diabetes()[0]).toMatchObject({
    topic: 'Conflicting statements',
    codes: ['E10.9', 'E11.9'],
    indicators: [{}, {}],
  })
  const asksPoa = (setting) => diabetes(setting).some(({ topic }) => topic === 'Present on admission')
  expect([asksPoa('inpatient'), asksPoa('outpatient')]).toEqual([true, false])
})

test('a query ends with the open choices, and the case is on query until the last one is closed', () => {
  const { store, id, drafts } = heartFailure()
  openQuery(store, id, { ...drafts[0], choices: ['Unable to determine', 'Systolic'] })
  openQuery(store, id, drafts[1])
  const [first, second] = getCase(store, id).queries
  expect(first.choices).toEqual(['Systolic', 'Other (please specify)', 'Unable to determine'])
  closeQuery(store, id, first.id, { answer: 'Systolic', answeredBy: 'The attending' })
  expect(getCase(store, id).status).toBe('on-query')
  expect(() => closeQuery(store, id, first.id, { reason: 'Again' })).toThrow('is closed')
  closeQuery(store, id, second.id, { reason: 'Found in the record' })
  expect(getCase(store, id)).toMatchObject({ status: 'in-progress', queries: [{ answer: 'Systolic' }, {}] })
})

test.each([
  [{ choices: ['Acute systolic (MCC)'] }, 'payment'],
  [{ question: 'This would change the DRG. Is it acute?' }, 'payment'],
  [{ indicators: [] }, 'needs a clinical indicator'],
  [{ indicators: [{ documentId: 'other', start: 0, end: 3, text: 'She' }] }, 'not in the case'],
])('a query with %j is refused', (fault, message) => {
  const { store, id, drafts } = heartFailure()
  expect(() => openQuery(store, id, { ...drafts[0], ...fault })).toThrow(message)
})
