import { expect, test } from 'vitest'
import { bookFor } from './releases.ts'

const book = bookFor('2026-03-04')

test('a code inherits the notes of its ancestors and its block', () => {
  expect(book.notes('I11.0').map(({ kind, from }) => `${from} ${kind}`)).toEqual([
    'I11.0 useAdditionalCode',
    'Block I10-I1A useAdditionalCode',
    'Block I10-I1A useAdditionalCode',
  ])
})

test('7th characters come from the nearest ancestor that defines them', () => {
  expect(book.seventhCharacters('S72.001').map(({ character }) => character)).toEqual(['A', 'B', 'D', 'S'])
  expect(book.children('W19').map(({ code }) => code)).toEqual(['W19.XXXA', 'W19.XXXD', 'W19.XXXS'])
})

test('codes come in book order', () => {
  expect(book.billableUnder('C4').map(({ code }) => code)).toEqual(['C43.9', 'C4A.9', 'C44.90'])
})

test('an Index term keeps its nonessential modifiers apart from its title', () => {
  expect(book.subterms('index', null)[0]).toMatchObject({
    title: 'Anemia',
    modifiers: '(essential) (general)',
    code: 'D64.9',
  })
})
