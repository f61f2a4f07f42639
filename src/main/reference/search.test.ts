import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Failure } from '../../shared/failure.ts'
import { bookFor } from './releases.ts'
import { searchCodes, searchTerms } from './search.ts'

const book = bookFor('2026-03-04')
const codesFor = (query, limit = 20) => searchCodes(book, query, limit).map(({ code }) => code)

test.each([
  ['a code without its dot', 'e119', 'E11.9'],
  ['a code with stray spaces', ' s72 001a ', 'S72.001A'],
  ['a code in full-width characters', 'Ｅ１１．９', 'E11.9'],
  ['a code pasted with its description', 'I10 - high blood pressure', 'I10'],
  ['an abbreviation', 'CHF', 'I50.9'],
  ['a misspelling', 'pnuemonia', 'J18.9'],
  ['a word being typed', 'hypokal', 'E87.6'],
  ['words run together', 'heartfailure', 'I50.9'],
  ['an unqualified term', 'anemia', 'D64.9'],
  ['a nonessential modifier', 'catarrhal acute appendicitis', 'K35.80'],
  ['a cross-reference', 'cardiac failure chronic systolic', 'I50.22'],
  ['a stem, by the side that is named', 'right hip fracture', 'S72.001A'],
  ['a brand and an intent', 'Coumadin adverse effect', 'T45.515A'],
  ['a site and a behavior', 'sigmoid colon carcinoma', 'C18.7'],
  ['an Index path', 'failure > HEART > systolic', 'I50.20'],
  ['a path through a cross-reference', 'Failure > cardiac > systolic', 'I50.20'],
  ['a path being typed', 'Failure > heart > sys', 'I50.20'],
])('finds %s', (_, query, code) => {
  expect(codesFor(query)[0]).toBe(code)
})

test('a header comes before the codes under it', () => {
  const [header, ...below] = searchCodes(book, 'I50.2')
  expect(header).toMatchObject({ code: 'I50.2', billable: false })
  expect(below.map(({ code }) => code)).toEqual(book.billableUnder('I50.2').map(({ code }) => code))
})

test('a code that the release lacks is said to be none', () => {
  expect(searchCodes(book, 'E11.99')[0]).toMatchObject({ code: 'E11.9', why: 'E11.99 is not a code in FY2026' })
})

test('both codes of a pair are offered, in order', () => {
  expect(codesFor("Alzheimer's disease").filter((code) => ['G30.9', 'F02.80'].includes(code))).toEqual([
    'G30.9',
    'F02.80',
  ])
})

test('a result says why it matched', () => {
  expect(searchCodes(book, 'catarrhal acute appendicitis')[0].why).toBe('Index: Appendicitis > acute')
  expect(searchCodes(book, 'Jantoven')[0].why).toMatch(/^Drug name: Jantoven/)
  expect(searchCodes(book, 'Failure > heart')[0].why).toBe('Index: Failure, failed > heart')
})

test('one source gives its terms with their paths, in pages', () => {
  expect(searchTerms(book, 'external', 'fell off ladder').terms[0].path.at(-1)).toBe('ladder')
  expect(searchTerms(book, 'neoplasm', 'ladder')).toEqual({ terms: [], total: 0, pages: 0 })
  const all = searchTerms(book, 'index', 'heart failure')
  const second = searchTerms(book, 'index', 'heart failure', 2, 2)
  expect(all.terms[0].term.code).toBe('I50.9')
  expect(second).toEqual({ terms: all.terms.slice(2, 4), total: all.total, pages: Math.ceil(all.total / 2) })
})

test('drilling gives the term and then its subterms', () => {
  const { terms } = searchTerms(book, 'index', 'Failure > heart > systolic')
  expect(terms.map(({ term }) => term.code)).toEqual(['I50.20', 'I50.21', 'I50.22'])
})

test.each(['', '   ', '"', '*', '>>>', '%_', '()', '\0', '\ud800'])('%j finds nothing', (query) => {
  expect(codesFor(query)).toEqual([])
})

test('query syntax is only text', () => {
  expect(codesFor('"anemia* OR NEAR(')).toContain('D64.9')
})

test('a query past the limit is refused', () => {
  expect(() => codesFor('pain '.repeat(2000))).toThrow(Failure)
  expect(() => searchTerms(book, 'index', 'x'.repeat(10_000))).toThrow(/at most 500 characters/)
})

test('any text gives distinct codes of the release, within the limit', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 8 }),
    fc.constantFrom('>', '(', ')', 'without', 'heart', 'failure', 'CHF', 'I50', 'constructor', '__proto__'),
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const codes = codesFor(pieces.join(' '), 5)
      expect(codes.length).toBeLessThanOrEqual(5)
      expect(codes).toEqual([...new Set(codes)].filter((code) => book.entry(code)))
    }),
  )
})

test('the order and case of words do not change the first code', () => {
  const words = ['acute', 'systolic', 'heart', 'failure']
  fc.assert(
    fc.property(
      fc.shuffledSubarray(words, { minLength: 4 }).chain((order) => fc.mixedCase(fc.constant(order.join(' ')))),
      (query) => {
        expect(codesFor(query, 1)).toEqual(['I50.21'])
      },
    ),
  )
})

test('every billable code is found by its code and by its title', () => {
  for (const { code, title } of book.billableUnder('')) {
    expect(codesFor(code, 1)).toEqual([code])
    expect(codesFor(title, 1)).toEqual([code])
  }
})
