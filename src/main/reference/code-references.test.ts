import fc from 'fast-check'
import { expect, test } from 'vitest'
import { codeReferences, namesCode } from './code-references.ts'
import { bookFor } from './releases.ts'

const book = bookFor('2026-03-04')
const names = (note, code) => codeReferences(note).some((one) => one.isTarget && namesCode(book, one, code))

test('a span covers a code, a stem or a whole range', () => {
  const note = 'vitamin B12 deficiency (E53.8), failure (I50.-), diabetes (E08-E13), injury (S00.- to S09.-)'
  expect(codeReferences(note).map(({ start, end }) => note.slice(start, end))).toEqual([
    'E53.8',
    'I50.-',
    'E08-E13',
    'S00.- to S09.-',
  ])
})

test.each([
  ['skin (C43-C44)', 'C4A.9', 'C78.5'],
  ['neoplasm (C00-D49)', 'C78.7', 'D62'],
  ['drug (T36-T50 with fifth or sixth character 5)', 'T45.515A', 'T45.511A'],
  ['poisoning (T36-T65 with fifth or sixth character 1-4 or 6)', 'T45.516A', 'T45.515A'],
  ['underdosing (T36-T50) with fifth or sixth character 6', 'T45.516A', 'T45.511A'],
  ['diabetes (E10, E11, with .22, .29)', 'E11.22', 'E11.9'],
  ['hyperosmolarity (E08, E09, E11, E13 with final characters .00 or .01)', 'E11.01', 'E11.9'],
  ['underdosing (T36-T50 with final character 6)', 'T45.516A', 'T45.515A'],
  ['underdosing (T36-T50 with final character 6)', 'T50.96XA', 'T50.6X5A'],
  ['diabetes (E10, E11, with .22, .29)', 'E11.29', 'E11.21'],
  ['open fracture (S72.- with 7th character B or C)', 'S72.001B', 'S72.001A'],
  ['any condition in I50.2-I50.9 due to hypertension (I11.-)', 'I11.0', 'I50.9'],
  ['conditions classifiable to K52.-', 'K52.9', 'K35.80'],
])('"%s" names %s and not %s', (note, named, other) => {
  expect([names(note, named), names(note, other)]).toEqual([true, false])
})

test('a range names exactly the codes between its ends, in book order', () => {
  const codes = book.billableUnder('').map(({ code }) => code)
  const place = fc.nat(codes.length - 1)
  fc.assert(
    fc.property(place, place, place, (one, two, asked) => {
      const [first, last] = [Math.min(one, two), Math.max(one, two)]
      return names(`x (${codes[first]}-${codes[last]})`, codes[asked]) === (first <= asked && asked <= last)
    }),
  )
})
