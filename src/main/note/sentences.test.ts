import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readSentences } from './sentences.ts'

const outline = (text: string) =>
  readSentences(text).map(({ section, start, end }) => `${section}: ${text.slice(start, end)}`)

test('a heading opens its section and belongs to no sentence', () => {
  expect(outline('PMH: HTN\n\nBRIEF HOSPITAL COURSE\n# Sepsis\nTreated. Better.')).toEqual([
    'past: HTN',
    'course: Sepsis',
    'course: Treated.',
    'course: Better.',
  ])
})

test('line breaks that became commas are restored', () => {
  expect(
    outline('FINAL DIAGNOSES:,1.  Gastroenteritis.,2.  Dehydration, resolved.,HOSPITAL COURSE: , She did well.'),
  ).toEqual(['diagnosis: Gastroenteritis.', 'diagnosis: Dehydration, resolved.', 'course: She did well.'])
})

test('hard-wrapped lines are joined, and the lines of a list are not', () => {
  const wrapped = 'The patient came in with three days of cough and was found to have no\nevidence of pneumonia.'
  expect(outline(`${wrapped}\nAsthma\nGout`)).toEqual([`none: ${wrapped}`, 'none: Asthma', 'none: Gout'])
})

test('an abbreviation or a decimal point ends no sentence', () => {
  expect(outline('Dr. X saw E. coli at 37.4 C. It cleared.')[0]).toContain('Dr. X saw E. coli at 37.4')
})

test("a heading's words inside a sentence open nothing", () => {
  expect(outline('Course: Adult with no family history of note who had gout.')).toEqual([
    'course: Adult with no family history of note who had gout.',
  ])
})

test('a story told straight after a list of diagnoses leaves that section', () => {
  const [, story] = readSentences('DIAGNOSIS: , Gout.,This is a 60-year-old man who came to us with a sore toe.')
  expect(story.section).toBe('none')
})

test('sentences and their tokens are in order and stand at their offsets, whatever the text', () => {
  const piece = fc.oneof(
    fc.constantFrom('PLAN:', '\n', '\r\n', '.,', '# ', '1. ', ' s/p ', '. ', ':'),
    fc.string({ unit: 'grapheme' }),
  )
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('')
      let reached = 0
      for (const { start, end, written } of readSentences(text).flatMap(({ tokens }) => tokens)) {
        expect(start).toBeGreaterThanOrEqual(reached)
        expect(text.slice(start, end)).toBe(written)
        reached = end
      }
    }),
  )
})

test('text with no full stops is read in pieces, and no cut parts a negation from its noun', () => {
  for (let before = 190; before < 310; before++) {
    const text = `${'word '.repeat(before)}no evidence of pneumonia ${'word '.repeat(400)}`
    const sentences = readSentences(text)
    expect(Math.max(...sentences.map(({ tokens }) => tokens.length))).toBeLessThanOrEqual(300)
    expect(sentences.some(({ start, end }) => text.slice(start, end).includes('no evidence of pneumonia'))).toBe(true)
  }
})
