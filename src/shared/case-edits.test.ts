import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runOf, suggestion } from '../../test/support/cases.ts'
import { addCode, decide, makePrincipal, moveCode, replaceCode } from './case-edits.ts'
import { billedRows, codeRows } from './case-rows.ts'

const work = {
  encounter: { setting: 'inpatient' },
  decisions: [],
  order: [],
  admitting: null,
  reasonsForVisit: [],
  overrides: [],
}
const coded = (...codes) => ({ work, runs: [runOf(codes.map((code) => suggestion(code)))] })
const billed = (coding) => billedRows(coding).map(({ code }) => code)
const typed = (code) => ({ code, title: code, poa: null, evidence: [] })

test('a run that stopped early adds to the suggestions, and a complete one replaces them', () => {
  const [first] = coded('J18.9', 'I10').runs
  expect(billed({ work, runs: [first, runOf([suggestion('D62')], 'partial')] })).toEqual(['J18.9', 'I10', 'D62'])
  expect(billed({ work, runs: [first, runOf([], 'failed')] })).toEqual(['J18.9', 'I10'])
  const rerun = codeRows({ work, runs: [first, runOf([suggestion('I10'), suggestion('D62')])] })
  expect(rerun).toMatchObject([
    { code: 'I10', isNew: false },
    { code: 'D62', isNew: true },
  ])
})

test('a POA flag that the note does not settle is not accepted along with its code', () => {
  const coding = { work, runs: [runOf([{ ...suggestion('D62'), poaUnsettled: true }])] }
  expect(decide(coding, 'D62', { decision: 'include' }).decisions).toMatchObject([{ code: 'D62', poa: null }])
})

test('a replacement takes the place and the flag of the code that it replaces', () => {
  const coding = coded('I50.9', 'I10')
  const rows = codeRows({ ...coding, work: replaceCode(coding, 'I50.9', typed('I50.23')) })
  expect(rows).toMatchObject([
    { code: 'I50.23', poa: 'Y', pending: false },
    { code: 'I10', pending: true },
    { code: 'I50.9', group: 'exclude' },
  ])
})

const anyCode = fc.constantFrom('J18.9', 'I10', 'D62', 'E87.6', 'N39.0')
const anyRun = fc
  .tuple(
    fc.uniqueArray(fc.tuple(anyCode, fc.constantFrom('include', 'review', 'exclude')), { selector: ([code]) => code }),
    fc.constantFrom('complete', 'partial'),
  )
  .map(([codes, status]) =>
    runOf(
      codes.map(([code, decision]) => suggestion(code, decision)),
      status,
    ),
  )
const anyEdit = fc
  .tuple(anyCode, anyCode, fc.nat(5))
  .map(
    ([code, other, kind]) =>
      [
        (coding) => decide(coding, code, { decision: 'include', poa: 'N' }),
        (coding) => decide(coding, code, { decision: 'exclude' }),
        (coding) => makePrincipal(coding, code),
        (coding) => addCode(coding, typed(code)),
        (coding) => replaceCode(coding, code, typed(other)),
        (coding) => moveCode(coding, billed(coding).at(-1) ?? code, 1),
      ][kind],
  )

test('no later run changes a decision, or the order of the codes that were included', () => {
  const answered = (coding) => codeRows(coding).filter(({ decision }) => decision)
  const included = (coding) =>
    answered(coding).flatMap(({ code, group, poa }) => (group === 'include' ? { code, poa } : []))
  fc.assert(
    fc.property(anyRun, fc.array(anyEdit), anyRun, (first, edits, later) => {
      const before = { work, runs: [first] }
      for (const edit of edits) before.work = edit(before)
      const after = { ...before, runs: [first, later] }
      expect(included(after)).toEqual(included(before))
      expect(answered(after)).toHaveLength(before.work.decisions.length)
      if (billedRows(before)[0]?.decision) expect(billed(after)[0]).toBe(billed(before)[0])
    }),
  )
})
